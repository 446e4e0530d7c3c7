/** Placing, cancelling and listing orders, and the messages that announce them. */
@NullMarked
package dev.tailbox.orders.order;

import org.jspecify.annotations.NullMarked;
