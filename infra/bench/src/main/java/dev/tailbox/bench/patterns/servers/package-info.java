/** The processes of one pattern's turn. */
@NullMarked
package dev.tailbox.bench.patterns.servers;

import org.jspecify.annotations.NullMarked;
