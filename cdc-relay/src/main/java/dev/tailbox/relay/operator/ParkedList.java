package dev.tailbox.relay.operator;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxRow;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads {@code tailbox_parked}. Keys and topics are cut at 1,000 characters. */
@Component
public final class ParkedList {
    private static final String COLUMNS = """
            seq, outbox, row_id, LEFT(topic, 1000) AS topic, LEFT(biz_key, 1000) AS biz_key,
            LEFT(partition_key, 1000) AS partition_key, size, reason, attempts, parked_at, next_attempt_at
            """;

    private final ConsoleSettings settings;

    /**
     * A parked row.
     *
     * @param id its place in the parked table, by which the routes know it
     * @param rowId its id in the outbox; text, because JavaScript would round it
     */
    public record Parked(
            long id,
            String outbox,
            String rowId,
            @Nullable String topic,
            @Nullable String bizKey,
            @Nullable String partitionKey,
            long size,
            String reason,
            int attempts,
            Instant parkedAt,
            Instant nextAttemptAt) {}

    /** An empty part, as from an empty form field, matches all. */
    public record Filter(String outbox, String topic, String bizKey) {}

    record Whole(
            @JsonUnwrapped Parked row,
            @Nullable Preview headers,
            @Nullable Preview payload,
            @Nullable Parked behind) {}

    ParkedList(ConsoleSettings settings) {
        this.settings = settings;
    }

    /** Oldest first, because those hold up the rest. */
    public List<Parked> after(Session session, Filter filter, long id, int most) {
        var sql = new StringBuilder(settings.select() + COLUMNS + "FROM tailbox_parked p WHERE seq > ?");
        var values = new ArrayList<Object>(List.of(id));
        if (!filter.outbox().isBlank()) {
            sql.append(" AND LOWER(outbox) = LOWER(?)");
            values.add(filter.outbox().strip());
        }
        if (!filter.topic().isEmpty()) {
            // Spaces around a topic may be a slip in the filter, or the very reason why the row is parked.
            sql.append(" AND p.topic IN (?, ?)");
            values.addAll(List.of(filter.topic(), filter.topic().strip()));
        }
        if (!filter.bizKey().isEmpty()) {
            sql.append(" AND biz_key_hash = ? AND p.biz_key = ?");
            values.addAll(List.of(OutboxRow.hash(filter.bizKey()), filter.bizKey()));
        }
        return session.sql(sql + " ORDER BY seq LIMIT " + most)
                .params(values)
                .query((row, number) -> parked(row))
                .list();
    }

    Optional<Whole> find(Session session, long id) {
        Parked behind = holdingUp(session, id).orElse(null);
        return session.sql(
                        "SELECT LEFT(headers, ?), LEFT(payload, ?), " + COLUMNS + "FROM tailbox_parked WHERE seq = ?")
                .params(Preview.BYTES + 1, Preview.BYTES + 1, id)
                .query((row, number) ->
                        new Whole(parked(row), Preview.of(row.getBytes(1)), Preview.of(row.getBytes(2)), behind))
                .optional();
    }

    /** The oldest row with this one's topic and key, if that is another. */
    public Optional<Parked> holdingUp(Session session, long id) {
        return session.sql(settings.select() + COLUMNS + """
                        FROM tailbox_parked WHERE seq = (
                          SELECT other.seq FROM tailbox_parked own
                          JOIN tailbox_parked other FORCE INDEX (in_order) USING (outbox, lane, key_hash)
                          WHERE own.seq = ? AND other.seq < own.seq ORDER BY other.seq LIMIT 1)""")
                .param(id)
                .query((row, number) -> parked(row))
                .optional();
    }

    private static Parked parked(ResultSet row) throws SQLException {
        return new Parked(
                row.getLong("seq"),
                row.getString("outbox"),
                row.getString("row_id"),
                row.getString("topic"),
                row.getString("biz_key"),
                row.getString("partition_key"),
                row.getLong("size"),
                row.getString("reason"),
                row.getInt("attempts"),
                Database.instant(row, "parked_at"),
                Database.instant(row, "next_attempt_at"));
    }
}
