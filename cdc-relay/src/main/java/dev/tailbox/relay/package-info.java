/** The relay. Rows move one way: source, flow, publish, checkpoint. A term runs them. */
@NullMarked
package dev.tailbox.relay;

import org.jspecify.annotations.NullMarked;
