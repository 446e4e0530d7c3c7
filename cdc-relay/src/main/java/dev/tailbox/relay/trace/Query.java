package dev.tailbox.relay.trace;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What to trace.
 *
 * @param topic the only topic to look at
 * @param from where to start in the topics, in place of their newest records
 */
record Query(
        String bizKey, @Nullable String topic, @Nullable Instant from) {}
