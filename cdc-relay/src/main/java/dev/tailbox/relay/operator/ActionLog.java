package dev.tailbox.relay.operator;

import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxRow;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The record of what operators have done: {@code tailbox_action}. */
@Component
public final class ActionLog {
    private static final String SELECT = """
            SELECT id, action, actor, note, target, item, LEFT(biz_key, 1000) AS biz_key, LEFT(topic, 1000) AS topic,
              new_topic, acted_at
            FROM tailbox_action
            """;

    private final Database database;

    /** The first six act on an outbox or its rows, the others on a consumer. */
    public enum Action {
        RETRY,
        REDIRECT,
        DISCARD,
        RETURN,
        PAUSE,
        RESUME,
        REPLAY_DEAD_LETTER,
        DISCARD_DEAD_LETTER,
        RETRY_FINDING,
        RESOLVE_FINDING,
        RECONCILE
    }

    /** {@code item} is text, because JavaScript would round a 64-bit id. */
    public record Recorded(
            long id,
            String action,
            String actor,
            @Nullable String note,
            String target,
            @Nullable String item,
            @Nullable String bizKey,
            @Nullable String topic,
            @Nullable String newTopic,
            Instant at) {}

    ActionLog(Database database) {
        this.database = database;
    }

    /** Records what a consumer has just done at an operator's word. */
    public void add(Action action, Signature by, String consumer, List<Long> items) {
        database.write(session -> {
            session.inTransaction(() -> items.forEach(item -> add(session, action, by, consumer, item)));
            return items;
        });
    }

    void add(Session session, Action action, Signature by, String target, @Nullable Long item) {
        session.sql("""
                        INSERT INTO tailbox_action (action, actor, note, target, item, acted_at)
                        VALUES (?, ?, ?, ?, ?, UTC_TIMESTAMP(6))""")
                .param(action.name())
                .param(by.actor())
                .param(by.note())
                .param(target)
                .param(item)
                .update();
    }

    /** Records an action on rows that are still parked. What is discarded is kept whole. */
    void addParked(Session session, Action action, Signature by, List<Long> sequence, @Nullable String newTopic) {
        session.sql("""
                        INSERT INTO tailbox_action (action, actor, note, new_topic, target, item, biz_key_hash, biz_key,
                          topic, partition_key, headers, payload, acted_at)
                        SELECT ?, ?, ?, ?, outbox, row_id, biz_key_hash, biz_key, topic, partition_key, %s, UTC_TIMESTAMP(6)
                        FROM tailbox_parked WHERE seq IN (%s) ORDER BY seq""".formatted(
                        action == Action.DISCARD ? "headers, payload" : "NULL, NULL", Names.marks(sequence.size())))
                .param(action.name())
                .param(by.actor())
                .param(by.note())
                .param(newTopic)
                .params(sequence)
                .update();
    }

    /** Newest first. */
    List<Recorded> before(long id, int most) {
        return database.read(session -> session.sql(SELECT + "WHERE id < ? ORDER BY id DESC LIMIT ?")
                .params(id, most)
                .query((row, number) -> recorded(row))
                .list());
    }

    /** The newest discards of rows with this biz_key. */
    public List<Recorded> discardsOf(Session session, String bizKey, int most) {
        return session.sql(SELECT
                        + "WHERE biz_key_hash = ? AND biz_key = ? AND action = 'DISCARD' ORDER BY id DESC LIMIT ?")
                .params(OutboxRow.hash(bizKey), bizKey, most)
                .query((row, number) -> recorded(row))
                .list();
    }

    private static Recorded recorded(ResultSet row) throws SQLException {
        return new Recorded(
                row.getLong("id"),
                row.getString("action"),
                row.getString("actor"),
                row.getString("note"),
                row.getString("target"),
                row.getString("item"),
                row.getString("biz_key"),
                row.getString("topic"),
                row.getString("new_topic"),
                Database.instant(row, "acted_at"));
    }
}
