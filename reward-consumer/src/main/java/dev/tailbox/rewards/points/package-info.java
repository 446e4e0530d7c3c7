/** The points that paid orders earn. */
@NullMarked
package dev.tailbox.rewards.points;

import org.jspecify.annotations.NullMarked;
