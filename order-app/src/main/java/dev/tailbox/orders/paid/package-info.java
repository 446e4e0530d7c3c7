/** Products, and the orders that cost money. The checkout saga takes it from there. */
@NullMarked
package dev.tailbox.orders.paid;

import org.jspecify.annotations.NullMarked;
