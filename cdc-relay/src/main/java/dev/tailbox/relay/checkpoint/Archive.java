package dev.tailbox.relay.checkpoint;

import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxRow;
import dev.tailbox.relay.outbox.OutboxTable;
import dev.tailbox.relay.settings.AfterDelivery;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The history of delivered rows, for outboxes that ask for one. */
public final class Archive {
    private static final int PRUNE_BATCH = 500;
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

    private final Session session;
    private final Duration retention;
    private final List<String> outboxes;
    private Deadline nextPrune = Deadline.now();

    public Archive(Session session, List<OutboxTable> tables, Duration retention) {
        this.session = session;
        this.retention = retention;
        outboxes = tables.stream().map(OutboxTable::label).toList();
    }

    void add(List<Delivery> delivered) {
        List<@Nullable Object[]> rows = delivered.stream()
                .filter(delivery -> delivery.row().table().afterDelivery() == AfterDelivery.ARCHIVE)
                .map(Archive::values)
                .toList();
        if (!rows.isEmpty()) {
            // A row can be sent twice; the archive keeps one copy.
            session.template().batchUpdate("""
                    INSERT INTO tailbox_archive (outbox, row_id, biz_key_hash, topic, biz_key, partition_key, headers,
                      payload, kafka_partition, kafka_offset, delivered_at)
                    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, UTC_TIMESTAMP(6)) ON DUPLICATE KEY UPDATE seq = seq""", rows);
        }
    }

    private static @Nullable Object[] values(Delivery delivery) {
        OutboxRow row = delivery.row();
        Delivery.Receipt receipt = Objects.requireNonNull(delivery.receipt());
        return new @Nullable Object[] {
            row.table().label(),
            row.id(),
            row.bizKeyHash(),
            row.topic(),
            row.bizKey(),
            row.partitionKey(),
            row.content().headers(),
            row.content().payload(),
            receipt.partition(),
            receipt.offset()
        };
    }

    /** Deletes one small batch of rows that are past their time, and tells whether there may be more. */
    public boolean prune() {
        if (!nextPrune.hasPassed()) {
            return false;
        }
        int pruned = session.sql("""
                        DELETE FROM tailbox_archive
                        WHERE delivered_at < TIMESTAMPADD(SECOND, -?, UTC_TIMESTAMP(6)) AND outbox IN (%s) LIMIT %d""".formatted(Names.marks(outboxes.size()), PRUNE_BATCH))
                .param(retention.toSeconds())
                .params(outboxes)
                .update();
        if (pruned < PRUNE_BATCH) {
            nextPrune = Deadline.in(retention.compareTo(LONGEST_PAUSE) < 0 ? retention : LONGEST_PAUSE);
        }
        return pruned == PRUNE_BATCH;
    }
}
