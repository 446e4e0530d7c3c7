package dev.tailbox.relay.binlog;

import com.github.shyiko.mysql.binlog.event.EventData;
import dev.tailbox.relay.outbox.OutboxRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An update of an outbox, by a transaction that has inserted into it.
 *
 * @param changes null if the binlog holds only parts of the rows
 */
record Updates(RowImages images, @Nullable List<Change> changes) implements EventData {
    /** A row is null where it is not owed. */
    record Change(@Nullable OutboxRow before, @Nullable OutboxRow after) {}
}
