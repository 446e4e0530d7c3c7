/** Compares the rewards with the order app's orders. */
@NullMarked
package dev.tailbox.rewards.reconcile;

import org.jspecify.annotations.NullMarked;
