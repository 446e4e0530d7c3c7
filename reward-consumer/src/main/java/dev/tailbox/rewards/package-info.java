/** Grants a reward for each live order, and takes it back when the order is cancelled. */
@NullMarked
package dev.tailbox.rewards;

import org.jspecify.annotations.NullMarked;
