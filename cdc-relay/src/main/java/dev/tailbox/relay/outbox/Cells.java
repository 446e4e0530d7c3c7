package dev.tailbox.relay.outbox;

import org.jspecify.annotations.Nullable;

/** One row's values, in one form whether they come from the binlog or from a query. */
@FunctionalInterface
public interface Cells {
    /** Bytes as they are; a date or time as the digits of its microseconds since 1970; all else as UTF-8 text. */
    byte @Nullable [] get(Column column);
}
