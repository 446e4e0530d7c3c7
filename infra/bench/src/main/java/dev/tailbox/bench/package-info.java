/** The command line of {@code ./dev bench}. */
@NullMarked
package dev.tailbox.bench;

import org.jspecify.annotations.NullMarked;
