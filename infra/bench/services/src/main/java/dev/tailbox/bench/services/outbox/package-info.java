/** The two patterns that keep a message in the order's schema and send it to Kafka, and their one consumer. */
@NullMarked
package dev.tailbox.bench.services.outbox;

import org.jspecify.annotations.NullMarked;
