/** Turns each refusal and failure into an RFC 9457 problem detail. */
@NullMarked
package dev.tailbox.orders.problem;

import org.jspecify.annotations.NullMarked;
