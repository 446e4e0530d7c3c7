/** Compares the rewards with the order app's orders, and the points with the checkouts. */
@NullMarked
package dev.tailbox.rewards.reconcile;

import org.jspecify.annotations.NullMarked;
