package dev.tailbox.relay.parking;

import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.Content;
import dev.tailbox.relay.outbox.Lane;
import dev.tailbox.relay.outbox.OutboxRow;
import dev.tailbox.relay.outbox.OutboxTable;
import java.time.Duration;
import java.util.List;

/** Reads one outbox's rows in {@code tailbox_parked}. */
record ParkedQueue(Session session, OutboxTable table, long maxBytes) {

    /** A parked row without its content. {@code untilDue} is negative or zero once it may be tried. */
    record Place(long seq, long keyHash, Duration untilDue, long size) {}

    record Retry(long seq, Delivery delivery) {}

    /** The lanes that hold rows which are this relay's to send. */
    List<Lane> lanes() {
        List<String> topics = table.settings().topics();
        return session
                .sql("SELECT DISTINCT lane FROM tailbox_parked WHERE outbox = ?")
                .param(table.label())
                .query((row, number) -> new Lane(table.label(), row.getString(1)))
                .list()
                .stream()
                .filter(lane -> topics.isEmpty() || topics.contains(lane.topic()))
                .toList();
    }

    long count(Lane lane) {
        return session.sql("SELECT COUNT(*) FROM tailbox_parked WHERE outbox = ? AND lane = ?")
                .params(lane.outbox(), lane.topic())
                .query(Long.class)
                .single();
    }

    List<Place> after(Lane lane, long seq, int most) {
        return session.sql("""
                        SELECT seq, key_hash, TIMESTAMPDIFF(MICROSECOND, UTC_TIMESTAMP(6), next_attempt_at) DIV 1000, size
                        FROM tailbox_parked FORCE INDEX (in_order)
                        WHERE outbox = ? AND lane = ? AND seq > ? ORDER BY seq LIMIT ?""")
                .params(lane.outbox(), lane.topic(), seq, most)
                .query((row, number) ->
                        new Place(row.getLong(1), row.getLong(2), Duration.ofMillis(row.getLong(3)), row.getLong(4)))
                .list();
    }

    List<Retry> load(List<Long> sequence) {
        return session.sql("""
                        SELECT seq, row_id, topic, biz_key, partition_key, attempts, size,
                               IF(size > %1$d, NULL, headers), IF(size > %1$d, NULL, payload)
                        FROM tailbox_parked WHERE seq IN (%2$s) ORDER BY seq""".formatted(maxBytes, Names.marks(sequence.size())))
                .params(sequence)
                .query((row, number) -> {
                    long size = row.getLong(7);
                    Content content =
                            size > maxBytes ? Content.oversize(size) : Content.of(row.getBytes(8), row.getBytes(9));
                    var parked = new OutboxRow(
                            table, row.getLong(2), row.getString(3), row.getString(4), row.getString(5), content);
                    return new Retry(row.getLong(1), Delivery.queried(parked, maxBytes, row.getInt(6)));
                })
                .list();
    }
}
