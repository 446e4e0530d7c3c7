/** Which relay serves an outbox, and the heartbeat that goes with each renewal. */
@NullMarked
package dev.tailbox.relay.lease;

import org.jspecify.annotations.NullMarked;
