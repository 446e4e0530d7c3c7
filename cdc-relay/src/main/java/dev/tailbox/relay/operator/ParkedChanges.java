package dev.tailbox.relay.operator;

import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.operator.ActionLog.Action;
import dev.tailbox.relay.outbox.OutboxTable;
import dev.tailbox.relay.outbox.Outboxes;
import dev.tailbox.relay.settings.RelaySettings;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Retries, redirects and discards parked rows, each in one transaction with its record. */
@Component
final class ParkedChanges {
    private final Database database;
    private final RelaySettings settings;
    private final ActionLog log;

    /** {@code notFound} are the rows that were no longer parked. */
    record Outcome(List<Long> done, List<Long> notFound) {}

    private record Owed(long id, String bizKey) {}

    private interface Change {
        void apply(Session session, OutboxTable table, List<Long> sequence);
    }

    ParkedChanges(Database database, RelaySettings settings, ActionLog log) {
        this.database = database;
        this.settings = settings;
        this.log = log;
    }

    Outcome retry(List<Long> ids, Signature by) {
        return change(ids, table -> {}, (session, table, sequence) -> {
            log.addParked(session, Action.RETRY, by, sequence, null);
            session.sql("UPDATE tailbox_parked FORCE INDEX (PRIMARY) SET next_attempt_at = UTC_TIMESTAMP(6) "
                            + Batch.where(sequence))
                    .update();
        });
    }

    Outcome redirect(List<Long> ids, String topic, Signature by) {
        return change(ids, table -> requireServes(table, topic), (session, table, sequence) -> {
            log.addParked(session, Action.REDIRECT, by, sequence, topic);
            session.sql("""
                            UPDATE tailbox_parked FORCE INDEX (PRIMARY)
                            SET topic = ?, lane = ?, attempts = 0, next_attempt_at = UTC_TIMESTAMP(6),
                              reason = 'An operator has sent it to this topic, and it has not been tried there yet.'
                            """ + Batch.where(sequence)).params(topic, topic).update();
        });
    }

    private static void requireServes(OutboxTable table, String topic) {
        List<String> topics = table.settings().topics();
        Requests.require(
                topics.isEmpty() || topics.contains(topic),
                "The relay delivers only %s from %s, so it would never send a row to %s."
                        .formatted(topics, table.label(), topic));
    }

    Outcome discard(List<Long> ids, Signature by) {
        return change(ids, table -> {}, (session, table, sequence) -> {
            log.addParked(session, Action.DISCARD, by, sequence, null);
            // A row that is also still owed in its table would be sent by the next sweep.
            String settle = "%s WHERE %s = ? AND IFNULL(%s, '') = ? AND %s"
                    .formatted(
                            table.cleanupSql(),
                            table.mapping().id().sql(),
                            table.mapping().bizKey().sql(),
                            table.owedSql());
            session.sql("SELECT row_id, IFNULL(biz_key, '') FROM tailbox_parked " + Batch.where(sequence))
                    .query((row, number) -> new Owed(row.getLong(1), row.getString(2)))
                    .list()
                    .forEach(owed -> session.template().update(settle, owed.id(), owed.bizKey()));
            Batch.remove(session, sequence);
        });
    }

    /** Checks every outbox before it changes any row. */
    private Outcome change(List<Long> ids, Consumer<OutboxTable> check, Change change) {
        return database.write(session -> {
            List<Batch> batches = batches(session, ids);
            batches.forEach(batch -> check.accept(batch.table()));
            var done = new TreeSet<Long>();
            batches.forEach(batch ->
                    done.addAll(batch.change(session, rows -> change.apply(session, batch.table(), rows))));
            return new Outcome(
                    List.copyOf(done),
                    ids.stream().filter(id -> !done.contains(id)).toList());
        });
    }

    private List<Batch> batches(Session session, List<Long> ids) {
        List<OutboxTable> tables = Outboxes.inspect(session, settings).usable();
        return session
                .sql("SELECT seq, outbox, size FROM tailbox_parked " + Batch.where(ids) + " ORDER BY seq")
                .query((row, number) -> new Batch.Member(row.getLong(1), row.getString(2), row.getLong(3)))
                .list()
                .stream()
                .collect(Collectors.groupingBy(Batch.Member::outbox))
                .entrySet()
                .stream()
                .flatMap(rows -> Batch.of(labelled(tables, rows.getKey()), rows.getValue()).stream())
                .toList();
    }

    private static OutboxTable labelled(List<OutboxTable> tables, String label) {
        return tables.stream()
                .filter(table -> table.label().equals(label))
                .findFirst()
                .orElseThrow(() ->
                        Requests.conflict("This relay does not serve %s, so nothing was changed. Use a relay that does."
                                .formatted(label)));
    }
}
