/** The order app: a sample writer, which takes orders and announces them through the outbox. */
@NullMarked
package dev.tailbox.orders;

import org.jspecify.annotations.NullMarked;
