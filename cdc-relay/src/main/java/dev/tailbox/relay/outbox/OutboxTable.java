package dev.tailbox.relay.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.settings.AfterDelivery;
import dev.tailbox.relay.settings.OutboxSettings;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.util.DigestUtils;

/** An outbox as the server had it when a term began. */
public final class OutboxTable {
    private final TableName name;
    private final String label;
    private final OutboxSettings settings;
    private final List<Column> columns;
    private final Mapping mapping;
    private final Indexes indexes;

    /** The names of indexes that start with the id and with the status. */
    public record Indexes(String id, @Nullable String status) {}

    public OutboxTable(
            TableName name, OutboxSettings settings, List<Column> columns, Mapping mapping, Indexes indexes) {
        this.name = name;
        this.label = name.toString();
        this.settings = settings;
        this.columns = columns;
        this.mapping = mapping;
        this.indexes = indexes;
    }

    public TableName name() {
        return name;
    }

    /** {@code schema.table}, as the relay's own tables and the operator know it. */
    public String label() {
        return label;
    }

    /** Names the lease and the saved position. Two relays that share a table by topic have one each. */
    public String leaseName() {
        return settings.topics().isEmpty()
                ? label
                : label + "#" + digest(settings.topics().toString());
    }

    public OutboxSettings settings() {
        return settings;
    }

    public List<Column> columns() {
        return columns;
    }

    public Mapping mapping() {
        return mapping;
    }

    public Indexes indexes() {
        return indexes;
    }

    /** Changes whenever rows in the binlog could no longer be read by their columns' places. */
    public String fingerprint() {
        return digest(columns.stream()
                .map(column -> column.name() + " " + column.type() + " " + column.charset())
                .toList()
                .toString());
    }

    public AfterDelivery afterDelivery() {
        return Objects.requireNonNullElse(
                settings.afterDelivery(), mapping.status() == null ? AfterDelivery.DELETE : AfterDelivery.MARK);
    }

    /**
     * Whether a parked row also stays in the table. Where there is a status column it does, still owed, so that no
     * column of it is lost and a poller that takes over again finds it.
     */
    public boolean keepsParkedRows() {
        return mapping.status() != null;
    }

    /** The table as {@code t}, held to the id's index: a scan would wait for rows that writers have not committed. */
    public String byIdSql() {
        return name.quoted() + " t FORCE INDEX (" + Names.quote(indexes.id()) + ")";
    }

    /** The statement, less its WHERE, that takes rows out of what is owed. */
    public String cleanupSql() {
        return markSql().orElse("DELETE t FROM " + byIdSql());
    }

    /** The same for a range of the primary key. MySQL runs this DELETE faster, but it can take no index hint. */
    public String rangeCleanupSql() {
        return markSql().orElse("DELETE FROM " + name.quoted() + " t");
    }

    private Optional<String> markSql() {
        Column status = mapping.status();
        return afterDelivery() == AfterDelivery.MARK && status != null
                ? Optional.of("UPDATE " + byIdSql() + " SET " + status.sql() + " = 1")
                : Optional.empty();
    }

    /** The biz_key of the row {@code t} as UTF-8 bytes, so that no collation or padding enters a comparison. */
    public String bizKeyBytesSql() {
        return "CAST(IFNULL(" + mapping.bizKey().cellSql() + ", '') AS BINARY)";
    }

    /** The condition that the row {@code t} is still to be sent. */
    public String owedSql() {
        Column status = mapping.status();
        return status == null ? "TRUE" : status.sql() + " = 0";
    }

    /** The row with these values, or null if it is not this relay's to send. */
    public @Nullable OutboxRow rowOf(Cells cells) {
        String topic = settings.topic() != null ? settings.topic() : text(cells, mapping.topic());
        boolean owed = mapping.status() == null || "0".equals(text(cells, mapping.status()));
        if (!owed
                || !(settings.topics().isEmpty()
                        || (topic != null && settings.topics().contains(topic)))) {
            return null;
        }
        Column payload = mapping.payload();
        Column headers = mapping.headers();
        return new OutboxRow(
                this,
                Long.parseLong(Objects.requireNonNull(text(cells, mapping.id()), "the id is NULL")),
                topic,
                text(cells, mapping.bizKey()),
                text(cells, mapping.partitionKey()),
                Content.of(
                        headers == null ? null : cells.get(headers),
                        payload == null ? ColumnsAsJson.of(mapping.payloadColumns(), cells) : cells.get(payload)));
    }

    private static @Nullable String text(Cells cells, @Nullable Column column) {
        byte[] bytes = column == null ? null : cells.get(column);
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    private static String digest(String text) {
        return DigestUtils.md5DigestAsHex(text.getBytes(UTF_8));
    }
}
