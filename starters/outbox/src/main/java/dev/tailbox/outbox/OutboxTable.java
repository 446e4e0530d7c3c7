package dev.tailbox.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.json.JsonMapper;

/** The table as it was at start. One that the starter did not create may lack the optional columns, or hold bytes. */
final class OutboxTable {
    private static final List<String> REQUIRED = List.of("id", "biz_key", "topic", "payload");

    private final JdbcClient jdbc;
    private final Map<String, String> columnTypes;
    private final boolean holdsBytes;

    private OutboxTable(JdbcClient jdbc, Map<String, String> columnTypes) {
        this.jdbc = jdbc;
        this.columnTypes = columnTypes;
        this.holdsBytes = columnTypes.getOrDefault("payload", "").matches(".*(blob|binary)");
    }

    static OutboxTable inspect(DataSource dataSource) {
        var jdbc = JdbcClient.create(dataSource);
        String engine = jdbc.sql("""
                SELECT COALESCE(engine, table_type) FROM information_schema.tables
                WHERE table_schema = DATABASE() AND table_name = 'outbox_message'""")
                .query(String.class)
                .optional()
                .orElseThrow(() -> new IllegalStateException("The table outbox_message is missing, or this user has no "
                        + "rights on it, so no message can be appended. Create it from V1__outbox_message.sql in the "
                        + "starter's jar, and grant INSERT on it."));
        if (!engine.equalsIgnoreCase("InnoDB")) {
            throw new IllegalStateException("outbox_message is " + engine + ", so a message would outlive the rollback "
                    + "of its transaction. Run ALTER TABLE outbox_message ENGINE = InnoDB.");
        }
        var columnTypes = new LinkedHashMap<String, String>();
        jdbc.sql("""
                SELECT LOWER(column_name), data_type FROM information_schema.columns
                WHERE table_schema = DATABASE() AND table_name = 'outbox_message' ORDER BY ordinal_position""").query(column -> {
            columnTypes.put(column.getString(1), column.getString(2));
        });
        if (!columnTypes.keySet().containsAll(REQUIRED)) {
            throw new IllegalStateException("outbox_message has the columns " + columnTypes.keySet()
                    + ", but the outbox starter needs " + REQUIRED + ". Add the missing ones.");
        }
        return new OutboxTable(jdbc, columnTypes);
    }

    boolean hasHeaders() {
        return columnTypes.containsKey("headers");
    }

    void insert(OutboxRow row) {
        var values = new LinkedHashMap<String, Object>();
        values.put("biz_key", row.bizKey());
        values.put("topic", row.topic());
        values.put("payload", holdsBytes ? row.payload() : textOf(row.payload()));
        if (row.partitionKey() != null) {
            requireColumn("partition_key", "VARCHAR(128)");
            values.put("partition_key", row.partitionKey());
        }
        if (!row.headers().isEmpty()) {
            requireColumn("headers", "JSON");
            values.put("headers", JsonMapper.shared().writeValueAsString(row.headers()));
        }
        String placeholders = String.join(", ", Collections.nCopies(values.size(), "?"));
        jdbc.sql("INSERT INTO outbox_message (%s) VALUES (%s)"
                        .formatted(String.join(", ", values.keySet()), placeholders))
                .params(List.copyOf(values.values()))
                .update();
    }

    private void requireColumn(String name, String type) {
        if (!columnTypes.containsKey(name)) {
            throw new IllegalArgumentException(("outbox_message has no column for this message's %s. Run ALTER TABLE "
                            + "outbox_message ADD %s %s NULL and restart the application.")
                    .formatted(name, name, type));
        }
    }

    private static String textOf(byte[] payload) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(payload)).toString();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(
                    "The payload is not UTF-8, and the payload column holds only text. For binary payloads run ALTER "
                            + "TABLE outbox_message MODIFY payload LONGBLOB NOT NULL and restart the application.",
                    e);
        }
    }
}
