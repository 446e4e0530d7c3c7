package dev.tailbox.relay.doctor;

import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.Column;
import dev.tailbox.relay.outbox.OutboxTable;
import dev.tailbox.relay.outbox.TopicNames;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.springframework.dao.DataAccessException;

/** Counts the rows that one outbox owes, with a read that takes no lock and is bounded in rows and time. */
record BacklogCheck(Session session, OutboxTable table, Findings findings) {
    private static final int MOST_ROWS = 100_000;

    /** Gives the legal topics of those rows. */
    Set<String> examine() {
        if (table.settings().paused()) {
            findings.warning(table.label() + " is paused by its settings, so its rows wait.");
        }
        List<String> read;
        try {
            read = topicOfEachRow();
        } catch (DataAccessException e) {
            findings.warning("Cannot count the rows that wait in %s: %s. If it has a status column, index that."
                    .formatted(table.label(), Reason.describe(e)));
            return Set.of();
        }
        List<String> only = table.settings().topics();
        List<String> owed = read.stream()
                .filter(topic -> only.isEmpty() || only.contains(topic))
                .toList();
        String line = "%s fits its settings (after delivery: %s). Rows that wait: %d"
                .formatted(table.label(), table.afterDelivery().name().toLowerCase(Locale.ROOT), owed.size());
        if (read.size() < MOST_ROWS) {
            findings.ok(line + ".");
        } else {
            findings.warning(line + " or more. A relay that starts will send them all.");
        }
        List<String> legal = owed.stream().filter(TopicNames::isLegal).toList();
        if (legal.size() < owed.size()) {
            findings.problem("Rows in %s with an illegal topic, which the relay parks: %d. A topic is %s."
                    .formatted(table.label(), owed.size() - legal.size(), TopicNames.RULE));
        }
        return new HashSet<>(legal);
    }

    private List<String> topicOfEachRow() {
        Column column = table.mapping().topic();
        String fixed = table.settings().topic();
        return session.sql("SELECT /*+ MAX_EXECUTION_TIME(3000) */ LEFT(%s, 250) FROM %s t WHERE %s LIMIT %d"
                        .formatted(
                                column == null ? "''" : column.sql(),
                                table.name().quoted(),
                                table.owedSql(),
                                MOST_ROWS))
                .query((row, number) -> fixed != null ? fixed : Objects.requireNonNullElse(row.getString(1), ""))
                .list();
    }
}
