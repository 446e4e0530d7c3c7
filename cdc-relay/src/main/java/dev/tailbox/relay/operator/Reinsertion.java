package dev.tailbox.relay.operator;

import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.Column;
import dev.tailbox.relay.outbox.Mapping;
import dev.tailbox.relay.outbox.OutboxTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Writes a parked row into its outbox again. Columns that the relay does not read get their defaults. */
record Reinsertion(Session session, OutboxTable table) {
    void of(long seq) {
        Mapping mapping = table.mapping();
        Optional<Boolean> sameRow = session.sql("""
                        SELECT CAST(%s AS BINARY) <=> CAST(p.biz_key AS BINARY)
                        FROM tailbox_parked p JOIN %s ON %s = p.row_id WHERE p.seq = ?""".formatted(
                                mapping.bizKey().cellSql(),
                                table.byIdSql(),
                                mapping.id().sql()))
                .param(seq)
                .query(Boolean.class)
                .optional();
        if (sameRow.orElse(false)) {
            return; // it was locked when it was parked, and never left
        }
        var sources = new LinkedHashMap<Column, String>();
        // The old id keeps the row's place in the order, unless TRUNCATE has handed it to another.
        sources.put(mapping.id(), sameRow.isPresent() ? "NULL" : "p.row_id");
        sources.putIfAbsent(mapping.bizKey(), "p.biz_key");
        add(sources, mapping.topic(), "p.topic");
        add(sources, mapping.partitionKey(), "p.partition_key");
        add(sources, mapping.headers(), "p.headers");
        add(sources, mapping.payload(), "p.payload");
        List<Column> fields = mapping.payloadColumns().stream()
                .filter(column -> !sources.containsKey(column))
                .toList();
        fields.forEach(column -> sources.put(column, column.kind() == Column.Kind.BYTES ? "FROM_BASE64(?)" : "?"));
        insert(sources, values(fields, seq), seq);
    }

    private static void add(Map<Column, String> sources, @Nullable Column column, String source) {
        if (column != null) {
            sources.putIfAbsent(
                    column, column.kind() == Column.Kind.BYTES ? source : "CONVERT(" + source + " USING utf8mb4)");
        }
    }

    /** Takes apart a payload that was made of columns. MySQL's own JSON would round a DECIMAL. */
    private List<@Nullable String> values(List<Column> fields, long seq) {
        var values = new ArrayList<@Nullable String>();
        if (!fields.isEmpty()) {
            JsonNode payload = JsonMapper.shared()
                    .reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                    .readTree(session.sql("SELECT payload FROM tailbox_parked WHERE seq = ?")
                            .param(seq)
                            .query((row, number) -> row.getBytes(1))
                            .single());
            fields.forEach(column -> values.add(value(column, payload.path(column.name()))));
        }
        return values;
    }

    private static @Nullable String value(Column column, JsonNode field) {
        if (field.isNull() || field.isMissingNode()) {
            return null;
        }
        return switch (column.kind()) {
            case JSON, INTEGER, DECIMAL -> field.toString();
            case TIMESTAMP -> field.asString().replace("Z", "");
            default -> field.asString();
        };
    }

    private void insert(Map<Column, String> sources, List<@Nullable String> values, long seq) {
        String columns = sources.keySet().stream()
                .map(column -> Names.quote(column.name()))
                .collect(Collectors.joining(", "));
        try {
            session.template()
                    .update(
                            "INSERT INTO %s (%s) SELECT %s FROM tailbox_parked p WHERE p.seq = %d"
                                    .formatted(
                                            table.name().quoted(), columns, String.join(", ", sources.values()), seq),
                            values.toArray());
        } catch (DataAccessException e) {
            throw Requests.conflict("Parked row %d cannot be written to %s, so handing back has stopped: %s."
                    .formatted(seq, table.label(), Reason.describe(e)));
        }
    }
}
