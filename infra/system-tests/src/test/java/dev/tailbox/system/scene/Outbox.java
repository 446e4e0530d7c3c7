package dev.tailbox.system.scene;

import static dev.tailbox.stack.StackException.attempt;
import static dev.tailbox.system.scene.Patience.await;

import dev.tailbox.stack.Schema;
import dev.tailbox.system.scene.Row.Fate;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** An outbox table, written with plain SQL as a service in any language would. */
public record Outbox(Schema schema, String table) {
    private static final int BYTES_PER_TRANSACTION = 1_000_000;

    /** The table of the contract. */
    public Outbox create() {
        schema.execute("""
                CREATE TABLE %s (
                  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
                  biz_key VARCHAR(128) NOT NULL,
                  topic VARCHAR(249) NOT NULL,
                  payload LONGTEXT NOT NULL,
                  partition_key VARCHAR(128),
                  headers JSON,
                  created_at TIMESTAMP(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6)
                ) COLLATE utf8mb4_0900_bin""".formatted(table));
        return this;
    }

    public Outbox alter(String change) {
        schema.execute("ALTER TABLE " + table + " " + change);
        return this;
    }

    /** {@code schema.table}. */
    public String fullName() {
        return schema.name() + "." + table;
    }

    public void commit(Row... rows) {
        commit(List.of(rows));
    }

    /** Commits the rows in transactions of about a megabyte, in a session that first runs the given statements. */
    public void commit(List<Row> rows, String... sessionSettings) {
        int step = Math.max(
                1, BYTES_PER_TRANSACTION / (100 + rows.get(0).payload.get().length()));
        attempt("commit to " + table, () -> {
            try (Connection transaction = begin(sessionSettings)) {
                for (int from = 0; from < rows.size(); from += step) {
                    List<Row> part = rows.subList(from, Math.min(from + step, rows.size()));
                    insert(transaction, part);
                    transaction.commit();
                    Fate.COMMITTED.befalls(part);
                }
            }
            return rows;
        });
    }

    public Connection begin(String... sessionSettings) throws SQLException {
        Connection connection = schema.connect();
        try (var session = connection.createStatement()) {
            for (String setting : sessionSettings) {
                session.execute(setting);
            }
        }
        connection.setAutoCommit(false);
        return connection;
    }

    public void insert(Connection transaction, List<Row> rows) throws SQLException {
        try (var insert = transaction.prepareStatement(
                "INSERT INTO " + table + " (biz_key, topic, partition_key, payload) VALUES (?, ?, ?, ?)")) {
            for (Row row : rows) {
                insert.setString(1, row.bizKey());
                insert.setString(2, row.topic);
                insert.setString(3, row.key);
                insert.setString(4, row.payload.get());
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    /** A row outside any ledger. */
    public void insert(String bizKey, String topic, Object payload, String headers) {
        schema.jdbc()
                .sql("INSERT INTO " + table + " (biz_key, topic, payload, headers) VALUES (?, ?, ?, ?)")
                .params(bizKey, topic, payload, headers)
                .update();
    }

    public void awaitEmpty() {
        await(fullName() + " to empty").until(() -> schema.count("(SELECT 1 FROM " + table + " LIMIT 1) AS one") == 0);
    }
}
