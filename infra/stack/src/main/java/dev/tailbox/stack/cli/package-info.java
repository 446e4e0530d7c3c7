/** The commands of {@code ./dev}. */
@NullMarked
package dev.tailbox.stack.cli;

import org.jspecify.annotations.NullMarked;
