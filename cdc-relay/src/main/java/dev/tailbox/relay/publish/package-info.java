/** From the window to Kafka. Kafka's client types stay in here. */
@NullMarked
package dev.tailbox.relay.publish;

import org.jspecify.annotations.NullMarked;
