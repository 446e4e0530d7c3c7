package dev.tailbox.relay.doctor;

import dev.tailbox.relay.mysql.MySqlError;
import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.PlainSql;
import dev.tailbox.relay.mysql.Session;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;

/** Whether the relay may create or use its {@code tailbox_*} tables, and what is parked or paused in them. */
record OwnTablesCheck(Session session, Findings findings) {

    /** Gives the topics of the parked rows. */
    List<String> examine(boolean migrated) {
        if (!migrated) {
            creation();
            return List.of();
        }
        List<String> closed =
                PlainSql.tableNames().stream().filter(table -> !mayUse(table)).toList();
        for (String table : closed) {
            findings.problem(
                    "%1$s is missing or closed to the user. Run GRANT SELECT, INSERT, UPDATE, DELETE ON %2$s.%1$s TO %3$s."
                            .formatted(table, Names.quote(session.schema()), session.account()));
        }
        if (!closed.isEmpty()) {
            return List.of();
        }
        findings.ok("The relay's own tables are up to date.");
        session.sql("SELECT outbox FROM tailbox_lease WHERE paused")
                .query((row, number) -> row.getString(1))
                .list()
                .forEach(outbox -> findings.warning("An operator has paused " + outbox + ", so its rows wait."));
        return parked();
    }

    private void creation() {
        if (may("CREATE TABLE IF NOT EXISTS tailbox_relay_history (id INT PRIMARY KEY)")) {
            findings.ok("The relay will create or upgrade its own tables in " + session.schema() + " when it starts.");
        } else {
            findings.problem(("The relay's own tables are missing or old, and the user may not create them. Have an"
                            + " administrator run, in %s, what this prints: java -jar cdc-relay.jar sql '%s'")
                    .formatted(session.schema(), session.account()));
        }
    }

    private List<String> parked() {
        List<Map.Entry<String, Long>> byTopic = session.sql("SELECT lane, COUNT(*) FROM tailbox_parked GROUP BY lane")
                .query((row, number) -> Map.entry(row.getString(1), row.getLong(2)))
                .list();
        if (!byTopic.isEmpty()) {
            findings.warning("Parked rows: %d. GET /api/v1/parked gives their reasons."
                    .formatted(byTopic.stream().mapToLong(Map.Entry::getValue).sum()));
        }
        return byTopic.stream()
                .map(Map.Entry::getKey)
                .filter(topic -> !topic.isEmpty())
                .toList();
    }

    private boolean mayUse(String table) {
        Optional<String> column =
                session.sql("""
                        SELECT column_name FROM information_schema.columns
                        WHERE table_schema = DATABASE() AND table_name = ? AND ordinal_position = 1""").param(table).query(String.class).optional();
        return column.isPresent()
                && Stream.of(
                                "SELECT * FROM %1$s",
                                "INSERT INTO %1$s (%2$s) VALUES (0)", "UPDATE %1$s SET %2$s = 0", "DELETE FROM %1$s")
                        .allMatch(form -> may(form.formatted(table, Names.quote(column.get()))));
    }

    /** MySQL checks the rights to a statement when it prepares it. It is never executed. */
    private boolean may(String statement) {
        try {
            session.sql("PREPARE probe FROM ?").param(statement).update();
            return true;
        } catch (DataAccessException e) {
            if (MySqlError.TABLE_ACCESS_DENIED.caused(e) || MySqlError.COLUMN_ACCESS_DENIED.caused(e)) {
                return false;
            }
            throw e;
        }
    }
}
