package dev.tailbox.relay.parking;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.flow.Refusal;
import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.Column;
import dev.tailbox.relay.outbox.Mapping;
import dev.tailbox.relay.outbox.OutboxRow;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes {@code tailbox_parked}, inside the caller's transaction. */
public final class ParkedRows {
    private static final int LONGEST_REASON = 900;
    private static final String INSERT = """
            INSERT INTO tailbox_parked (outbox, row_id, biz_key_hash, topic, biz_key, partition_key, size, lane,
              key_hash, reason, attempts, parked_at, next_attempt_at, headers, payload)
            """;
    private static final String VALUES =
            "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, UTC_TIMESTAMP(6), TIMESTAMPADD(SECOND, ?, UTC_TIMESTAMP(6))";
    /** A row can be read twice. */
    private static final String UNLESS_PARKED = " ON DUPLICATE KEY UPDATE seq = tailbox_parked.seq";

    private final Session session;
    private final Duration retryCap;

    public ParkedRows(Session session, Duration retryCap) {
        this.session = session;
        this.retryCap = retryCap;
    }

    /** Adds refused rows. Their order here is the order in which they will be sent. */
    public void add(List<Delivery> refused) {
        int from = 0;
        for (int i = 0; i < refused.size(); i++) {
            if (refused.get(i).row().content().isOversize()) {
                insert(refused.subList(from, i));
                copy(refused.get(i));
                from = i + 1;
            }
        }
        insert(refused.subList(from, refused.size()));
    }

    private void insert(List<Delivery> rows) {
        if (!rows.isEmpty()) {
            session.template()
                    .batchUpdate(
                            INSERT + "VALUES (" + VALUES + ", ?, ?)" + UNLESS_PARKED,
                            rows.stream()
                                    .map(row -> values(
                                            row,
                                            row.row().content().headers(),
                                            row.row().content().payload()))
                                    .toList());
        }
    }

    /** Content that the relay never held goes from table to table. */
    private void copy(Delivery delivery) {
        OutboxRow row = delivery.row();
        Mapping mapping = row.table().mapping();
        Column headers = mapping.headers();
        String select = "SELECT %s, %s, %s FROM %s WHERE %s = ? AND %s = ?"
                .formatted(
                        VALUES,
                        headers == null ? "NULL" : headers.cellSql(),
                        payloadSql(mapping),
                        row.table().byIdSql(),
                        mapping.id().sql(),
                        row.table().bizKeyBytesSql());
        Object[] values = values(delivery, row.id(), row.bizKeyOrEmpty().getBytes(UTF_8));
        if (session.template().update(INSERT + select + UNLESS_PARKED, values) == 0) {
            // The binlog shows a row just before its commit is visible. A locking read waits for that.
            session.template().update(INSERT + select + " FOR SHARE" + UNLESS_PARKED, values);
        }
    }

    private static String payloadSql(Mapping mapping) {
        Column payload = mapping.payload();
        return payload != null
                ? payload.cellSql()
                : mapping.payloadColumns().stream()
                        .map(column -> Names.literal(column.name()) + ", " + column.jsonSql())
                        .collect(Collectors.joining(", ", "CAST(JSON_OBJECT(", ") AS CHAR)"));
    }

    private static @Nullable Object[] values(Delivery delivery, @Nullable Object last1, @Nullable Object last2) {
        OutboxRow row = delivery.row();
        Refusal refusal = Objects.requireNonNull(delivery.refusal());
        int attempts = refusal.wasTried() ? 1 : 0;
        return new @Nullable Object[] {
            row.table().label(),
            row.id(),
            row.bizKeyHash(),
            row.topic(),
            row.bizKey(),
            row.partitionKey(),
            row.content().size(),
            row.lane().topic(),
            row.keyHash(),
            shortened(refusal),
            attempts,
            attempts,
            last1,
            last2
        };
    }

    void remove(List<Long> sequence) {
        if (!sequence.isEmpty()) {
            session.template()
                    .update(
                            "DELETE p FROM tailbox_parked p FORCE INDEX (PRIMARY) WHERE seq IN ("
                                    + Names.marks(sequence.size()) + ")",
                            sequence.toArray());
        }
    }

    /** Records a failed retry, and gives the wait until the next: 1, 2, 4, 8 s and so on up to the cap. */
    Duration refusedAgain(long seq, int earlierAttempts, Refusal refusal) {
        long seconds = Math.min(retryCap.toSeconds(), 1L << Math.min(earlierAttempts, 30));
        session.sql("""
                        UPDATE tailbox_parked
                        SET attempts = ?, reason = ?, next_attempt_at = TIMESTAMPADD(SECOND, ?, UTC_TIMESTAMP(6))
                        WHERE seq = ?""")
                .params(earlierAttempts + 1, shortened(refusal), seconds, seq)
                .update();
        return Duration.ofSeconds(seconds);
    }

    private static String shortened(Refusal refusal) {
        String reason = refusal.reason();
        return reason.length() <= LONGEST_REASON ? reason : reason.substring(0, LONGEST_REASON) + "...";
    }
}
