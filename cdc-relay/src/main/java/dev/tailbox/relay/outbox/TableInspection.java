package dev.tailbox.relay.outbox;

import dev.tailbox.relay.mysql.MySqlError;
import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.settings.AfterDelivery;
import dev.tailbox.relay.settings.OutboxSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.dao.DataAccessException;

/** Finds one outbox on the server and checks its engine, columns, index and grants. */
final class TableInspection {
    private final Session session;
    private final String prefix;
    private final OutboxSettings settings;

    TableInspection(Session session, String prefix, OutboxSettings settings) {
        this.session = session;
        this.prefix = prefix;
        this.settings = settings;
    }

    OutboxTable inspect() {
        TableName name = find();
        List<Column> columns = columns(name);
        Mapping mapping = new ColumnFinder(prefix, name, columns).map(settings);
        String idIndex = indexOn(name, mapping.id(), true)
                .orElseThrow(() -> new UnusableOutbox(
                        "%s has no unique index on %s alone, so cleanup would scan it. Run ALTER TABLE %s ADD UNIQUE (%s)."
                                .formatted(
                                        name,
                                        mapping.id().name(),
                                        name.quoted(),
                                        Names.quote(mapping.id().name()))));
        String statusIndex = Optional.ofNullable(mapping.status())
                .flatMap(status -> indexOn(name, status, false))
                .orElse(null);
        var table = new OutboxTable(name, settings, columns, mapping, new OutboxTable.Indexes(idIndex, statusIndex));
        requireGrants(table);
        return table;
    }

    private TableName find() {
        String[] parts = settings.table().split("\\.", 2);
        var typed = new TableName(
                parts.length == 2 ? Names.unquote(parts[0]) : session.schema(), Names.unquote(parts[parts.length - 1]));
        List<Map.Entry<TableName, String>> found = tables("table_schema = ? AND table_name = ?", typed);
        if (found.isEmpty()) {
            found = tables("LOWER(table_schema) = LOWER(?) AND LOWER(table_name) = LOWER(?)", typed);
        }
        if (found.size() != 1) {
            throw new UnusableOutbox(
                    ("The outbox %s does not exist, or the user may not see it. Create it, set %s.table,"
                                    + " or run GRANT SELECT, UPDATE, DELETE ON %s TO %s.")
                            .formatted(typed, prefix, typed.quoted(), session.account()));
        }
        TableName name = found.get(0).getKey();
        String engine = found.get(0).getValue();
        if (!engine.equalsIgnoreCase("InnoDB")) {
            throw new UnusableOutbox(
                    "%s is a %s table, so a rollback would not undo its rows. Run ALTER TABLE %s ENGINE = InnoDB."
                            .formatted(name, engine, name.quoted()));
        }
        return name;
    }

    private List<Map.Entry<TableName, String>> tables(String condition, TableName typed) {
        return session.sql(
                        "SELECT table_schema, table_name, IFNULL(engine, table_type) FROM information_schema.tables WHERE "
                                + condition)
                .params(typed.schema(), typed.table())
                .query((row, number) -> Map.entry(new TableName(row.getString(1), row.getString(2)), row.getString(3)))
                .list();
    }

    private List<Column> columns(TableName name) {
        return session.sql("""
                        SELECT column_name, ordinal_position, column_type, data_type, character_set_name, column_default,
                               extra LIKE '%GENERATED%' OR extra LIKE '%auto_increment%'
                        FROM information_schema.columns WHERE table_schema = ? AND table_name = ?
                        ORDER BY ordinal_position""")
                .params(name.schema(), name.table())
                .query((row, number) -> new Column(
                        row.getString(1),
                        row.getInt(2) - 1,
                        row.getString(3),
                        Column.Kind.of(row.getString(4)),
                        row.getString(5),
                        row.getString(6),
                        row.getBoolean(7)))
                .list();
    }

    /** A partitioned table's primary key has a second column, so it counts as unique if the id is auto-increment. */
    private Optional<String> indexOn(TableName name, Column column, boolean unique) {
        return session.sql("""
                        SELECT index_name FROM information_schema.statistics
                        WHERE table_schema = ? AND table_name = ? AND is_visible = 'YES'
                        GROUP BY index_name
                        HAVING MAX(seq_in_index = 1 AND column_name = ?) AND (? OR (COUNT(*) = 1 AND NOT MAX(non_unique)))
                        ORDER BY index_name = 'PRIMARY' DESC, index_name LIMIT 1""")
                .params(name.schema(), name.table(), column.name(), !unique || column.computed())
                .query(String.class)
                .optional();
    }

    private void requireGrants(OutboxTable table) {
        boolean marks = table.afterDelivery() == AfterDelivery.MARK;
        try {
            session.sql("EXPLAIN SELECT * FROM " + table.byIdSql() + " WHERE FALSE")
                    .query()
                    .listOfRows();
            session.sql("EXPLAIN " + table.cleanupSql() + " WHERE FALSE")
                    .query()
                    .listOfRows();
        } catch (DataAccessException e) {
            // A server that is read-only or busy with DDL says nothing about the grants.
            if (MySqlError.READ_ONLY.caused(e) || MySqlError.LOCK_WAIT_TIMEOUT.caused(e)) {
                return;
            }
            if (!MySqlError.TABLE_ACCESS_DENIED.caused(e) && !MySqlError.COLUMN_ACCESS_DENIED.caused(e)) {
                throw e;
            }
            throw new UnusableOutbox("The user may not read and clean up %s. Run GRANT SELECT, %s ON %s TO %s."
                    .formatted(
                            table.name(),
                            marks ? "UPDATE" : "DELETE",
                            table.name().quoted(),
                            session.account()));
        }
    }
}
