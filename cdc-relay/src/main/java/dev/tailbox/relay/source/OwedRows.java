package dev.tailbox.relay.source;

import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.Column;
import dev.tailbox.relay.outbox.Content;
import dev.tailbox.relay.outbox.Mapping;
import dev.tailbox.relay.outbox.OutboxRow;
import dev.tailbox.relay.outbox.OutboxTable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.ResultSetExtractor;

/** Reads what one table owes, with no locks, in pages that are bounded in bytes. */
final class OwedRows {
    private static final long PAGE_BYTES = 2 << 20;
    private static final int MOST_ROWS = 1_000;

    private final Session session;
    private final OutboxTable table;
    private final long maxBytes;
    private final List<Column> columns;
    private final List<Object> parameters = new ArrayList<>();
    private final String fromWhere;
    private int limit = 16;

    /** @param through the id up to which the range has been read */
    record Page(List<Delivery> deliveries, long through) {}

    OwedRows(Session session, OutboxTable table, long maxBytes) {
        this.session = session;
        this.table = table;
        this.maxBytes = maxBytes;
        Mapping mapping = table.mapping();
        columns = mapping.columns();
        var where = new StringBuilder(table.owedSql());
        List<String> topics = table.settings().topics();
        Column topic = mapping.topic();
        if (topic != null && !topics.isEmpty()) {
            where.append(" AND %s COLLATE utf8mb4_0900_bin IN (%s)"
                    .formatted("CONVERT(" + topic.sql() + " USING utf8mb4)", Names.marks(topics.size())));
            parameters.addAll(topics);
        }
        if (table.keepsParkedRows()) {
            where.append(" ")
                    .append("""
                     AND NOT EXISTS (SELECT /*+ NO_SEMIJOIN() SUBQUERY(INTOEXISTS) */ 1 FROM tailbox_parked p
                       WHERE p.outbox = ? AND p.row_id = %s
                         AND p.biz_key <=> CONVERT(%s USING utf8mb4) COLLATE utf8mb4_0900_bin)""".formatted(mapping.id().sql(), mapping.bizKey().sql()));
            parameters.add(table.label());
        }
        fromWhere = " FROM " + table.byIdSql() + " WHERE " + where;
    }

    OutboxTable table() {
        return table;
    }

    boolean isEveryRow() {
        return parameters.isEmpty();
    }

    List<Long> ids(long from, long to, int most) {
        return session.sql("SELECT " + table.mapping().id().sql() + range(from, to, most))
                .params(parameters)
                .query((row, number) -> row.getLong(1))
                .list();
    }

    Page read(long from, long to) {
        ResultSetExtractor<Page> extractor = rows -> page(rows, to);
        String sql = "SELECT " + selection() + range(from, to, limit);
        return Objects.requireNonNull(session.streaming().query(sql, extractor, parameters.toArray()));
    }

    private Page page(ResultSet rows, long to) throws SQLException {
        var deliveries = new ArrayList<Delivery>();
        long bytes = 0;
        int count = 0;
        while (rows.next()) {
            var cells = new HashMap<String, byte[]>();
            for (int i = 0; i < columns.size(); i++) {
                cells.put(columns.get(i).name(), rows.getBytes(i + 3));
            }
            OutboxRow row = table.rowOf(column -> cells.get(column.name()));
            if (row != null) {
                long size = rows.getLong(2);
                var delivery = Delivery.queried(size > maxBytes ? row.with(Content.oversize(size)) : row, maxBytes, 0);
                deliveries.add(delivery);
                bytes += delivery.weight();
            }
            if (++count == limit || bytes >= PAGE_BYTES) {
                // What the server sends beyond a full page is thrown away, so ask next for about what will fit.
                limit = bytes >= PAGE_BYTES ? count : Math.min(MOST_ROWS, count * 2);
                return new Page(deliveries, rows.getLong(1));
            }
        }
        return new Page(deliveries, to);
    }

    /** The id, the content's size, then the cells. Content that is too large to send stays on the server. */
    private String selection() {
        Mapping mapping = table.mapping();
        String size = mapping.content().stream()
                .map(column -> "IFNULL(LENGTH(" + column.sql() + "), 0)")
                .collect(Collectors.joining(" + "));
        return columns.stream()
                .map(column -> mapping.isOnlyContent(column)
                        ? "IF(%s > %d, NULL, %s)".formatted(size, maxBytes, column.cellSql())
                        : column.cellSql())
                .collect(Collectors.joining(", ", mapping.id().sql() + ", " + size + ", ", ""));
    }

    private String range(long from, long to, int most) {
        return fromWhere
                + " AND %1$s BETWEEN %2$d AND %3$d ORDER BY %1$s LIMIT %4$d"
                        .formatted(table.mapping().id().sql(), from, to, most);
    }
}
