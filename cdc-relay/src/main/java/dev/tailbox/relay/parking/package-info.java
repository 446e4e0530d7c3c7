/** Rows that Kafka cannot take, and their retries. */
@NullMarked
package dev.tailbox.relay.parking;

import org.jspecify.annotations.NullMarked;
