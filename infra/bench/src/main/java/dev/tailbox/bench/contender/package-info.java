/** How each relay is set up and started. */
@NullMarked
package dev.tailbox.bench.contender;

import org.jspecify.annotations.NullMarked;
