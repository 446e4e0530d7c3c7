package dev.tailbox.relay.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.operator.ConsoleSettings;
import dev.tailbox.relay.outbox.Column;
import dev.tailbox.relay.outbox.Mapping;
import dev.tailbox.relay.outbox.OutboxTable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;

/** Looks for a biz_key in one outbox: by its index if it has one, else among a bounded number of rows. */
record TableSearch(Session session, OutboxTable table, ConsoleSettings settings, String bizKey) {
    static final int MOST_ROWS = 20;

    record Found(String id, String topic, boolean owed) {}

    List<Found> run(Evidence evidence) {
        Column key = table.mapping().bizKey();
        // A text that a narrower character set cannot hold is an error in a comparison that uses the index.
        boolean comparable = key.charset() == null
                || "utf8mb4".equals(key.charset())
                || bizKey.chars().allMatch(c -> c < 128);
        if (comparable && isIndexed(key)) {
            return find(table.name().quoted() + " t", key.sql() + " = ?", List.of(bizKey));
        }
        String id = table.mapping().id().sql();
        Optional<Long> floor = session.sql(settings.select()
                        + "%1$s FROM %2$s ORDER BY %1$s DESC LIMIT 1 OFFSET %3$d"
                                .formatted(id, table.byIdSql(), settings.traceRows()))
                .query(Long.class)
                .optional();
        if (floor.isEmpty()) {
            return find(table.byIdSql(), "TRUE", List.of());
        }
        var found = new LinkedHashSet<>(find(table.byIdSql(), id + " > ?", List.of(floor.get())));
        String index = table.indexes().status();
        if (index != null) {
            String owed =
                    "(SELECT %1$s AS id FROM %2$s t FORCE INDEX (%3$s) WHERE %4$s LIMIT %5$d) owed STRAIGHT_JOIN %6$s ON %1$s = owed.id"
                            .formatted(
                                    id,
                                    table.name().quoted(),
                                    Names.quote(index),
                                    table.owedSql(),
                                    settings.traceRows(),
                                    table.byIdSql());
            found.addAll(find(owed, "TRUE", List.of()));
        }
        evidence.gap(
                Trace.Stage.OUTBOX,
                "Of %s, only the newest %d rows%s were searched, because no index serves %s. Add one, or raise tailbox.console.trace-rows."
                        .formatted(
                                table.label(),
                                settings.traceRows(),
                                index == null ? "" : " and as many at status 0",
                                key.name()));
        return List.copyOf(found);
    }

    private boolean isIndexed(Column key) {
        return session.sql("""
                        SELECT COUNT(*) FROM information_schema.statistics
                        WHERE table_schema = ? AND table_name = ? AND column_name = ? AND seq_in_index = 1
                          AND is_visible = 'YES' AND index_type = 'BTREE'""")
                        .params(table.name().schema(), table.name().table(), key.name())
                        .query(Long.class)
                        .single()
                > 0;
    }

    /** Compares bytes, since the table's collation may take other keys for the same. */
    private List<Found> find(String from, String condition, List<Object> values) {
        Mapping mapping = table.mapping();
        Column topic = mapping.topic();
        String topicSql = topic == null
                ? Names.literal(requireNonNullElse(table.settings().topic(), ""))
                : topic.cellSql();
        return session.sql(settings.select()
                        + "%s, IFNULL(LEFT(%s, 1000), ''), %s FROM %s WHERE %s AND CAST(%s AS BINARY) = ? LIMIT %d"
                                .formatted(
                                        mapping.id().cellSql(),
                                        topicSql,
                                        table.owedSql(),
                                        from,
                                        condition,
                                        mapping.bizKey().cellSql(),
                                        MOST_ROWS))
                .params(values)
                .param(bizKey.getBytes(UTF_8))
                .query((row, number) -> new Found(row.getString(1), row.getString(2), row.getBoolean(3)))
                .list();
    }
}
