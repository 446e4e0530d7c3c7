package dev.tailbox.relay.trace;

import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.health.RelayState;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.operator.ActionLog;
import dev.tailbox.relay.operator.ConsoleSettings;
import dev.tailbox.relay.operator.Database;
import dev.tailbox.relay.operator.ParkedList;
import dev.tailbox.relay.operator.Tenure;
import dev.tailbox.relay.outbox.OutboxRow;
import dev.tailbox.relay.outbox.OutboxTable;
import dev.tailbox.relay.outbox.Outboxes;
import dev.tailbox.relay.settings.RelaySettings;
import dev.tailbox.relay.trace.Evidence.Obstacle;
import java.util.List;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Looks for a biz_key in the outboxes, the parked rows, the archive and the discards. */
@Component
final class MySqlSearch {
    private final Database database;
    private final RelaySettings relay;
    private final ConsoleSettings console;
    private final RelayState state;
    private final ParkedList parked;
    private final ActionLog actions;

    MySqlSearch(
            Database database,
            RelaySettings relay,
            ConsoleSettings console,
            RelayState state,
            ParkedList parked,
            ActionLog actions) {
        this.database = database;
        this.relay = relay;
        this.console = console;
        this.state = state;
        this.parked = parked;
        this.actions = actions;
    }

    /** In the order in which a row moves, so that one which moves meanwhile is still seen. */
    void search(String bizKey, Evidence evidence) {
        try {
            database.read(session -> {
                Outboxes outboxes = Outboxes.inspect(session, relay);
                outboxes.problems()
                        .forEach(problem -> evidence.gap(Trace.Stage.OUTBOX, "An outbox was not searched: " + problem));
                outboxes.usable().forEach(table -> searchTable(session, table, bizKey, evidence));
                parked.after(session, new ParkedList.Filter("", "", bizKey), 0, TableSearch.MOST_ROWS)
                        .forEach(row -> evidence.parked.add(new Evidence.Blocked(
                                row, parked.holdingUp(session, row.id()).orElse(null))));
                evidence.copies.addAll(archived(session, bizKey));
                return evidence.discards.addAll(actions.discardsOf(session, bizKey, TableSearch.MOST_ROWS));
            });
        } catch (DataAccessException e) {
            evidence.gap(Trace.Stage.OUTBOX, "MySQL was not searched: " + Reason.describe(e) + ".");
        }
    }

    private void searchTable(Session session, OutboxTable table, String bizKey, Evidence evidence) {
        try {
            Tenure tenure = Tenure.of(session, table);
            RelayState.View health = state.view();
            String detail = health.condition() == RelayState.Condition.DOWN ? health.reason() : null;
            for (TableSearch.Found row : new TableSearch(session, table, console, bizKey).run(evidence)) {
                evidence.rows.add(new Evidence.Row(
                        table.label(),
                        row.id(),
                        row.topic(),
                        row.owed(),
                        obstacle(table, tenure, row.topic()),
                        detail));
            }
        } catch (DataAccessException e) {
            evidence.gap(Trace.Stage.OUTBOX, table.label() + " was not searched: " + Reason.describe(e) + ".");
        }
    }

    private static Obstacle obstacle(OutboxTable table, Tenure tenure, String topic) {
        List<String> topics = table.settings().topics();
        if (!topics.isEmpty() && !topics.contains(topic)) {
            return Obstacle.OTHER_TOPIC;
        }
        if (tenure.paused()) {
            return Obstacle.PAUSED;
        }
        return tenure.holder() == null ? Obstacle.NO_RELAY : Obstacle.NONE;
    }

    private static List<Evidence.Copy> archived(Session session, String bizKey) {
        return session.sql("""
                        SELECT topic, kafka_partition, kafka_offset, row_id, delivered_at FROM tailbox_archive
                        WHERE biz_key_hash = ? AND biz_key = ? ORDER BY row_id DESC LIMIT ?""")
                .params(OutboxRow.hash(bizKey), bizKey, TableSearch.MOST_ROWS)
                .query((row, number) -> new Evidence.Copy(
                        row.getString(1),
                        row.getInt(2),
                        row.getLong(3),
                        row.getString(4),
                        Database.instant(row, "delivered_at"),
                        true))
                .list();
    }
}
