/** Outbox tables as the server has them, and their rows. */
@NullMarked
package dev.tailbox.relay.outbox;

import org.jspecify.annotations.NullMarked;
