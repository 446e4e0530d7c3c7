package dev.tailbox.relay.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxRow;
import dev.tailbox.relay.outbox.OutboxTable;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The statements that delete or mark exactly the given rows. Each matches on id and biz_key, and none reaches an id
 * that it was not given: ids are not in commit order, and TRUNCATE hands them out again.
 */
final class Removal {
    /** A shorter run is not worth a statement of its own. */
    private static final int LEAST_RUN = 50;

    private final Session session;
    private final OutboxTable table;
    private final String id;
    private final String bizKey;

    record RowKey(long id, String bizKey) {
        static RowKey of(OutboxRow row) {
            return new RowKey(row.id(), row.bizKeyOrEmpty());
        }

        /** In hexadecimal, which no key can break out of. The driver is slow to parse a thousand parameters. */
        String literal() {
            return "X'" + HexFormat.of().formatHex(bizKey.getBytes(UTF_8)) + "'";
        }
    }

    Removal(Session session, OutboxTable table) {
        this.session = session;
        this.table = table;
        id = table.mapping().id().sql();
        bizKey = table.bizKeyBytesSql();
    }

    /** Takes keys in id order. Ids with no gap between them go as a range, which costs MySQL about half as much. */
    int quickly(List<RowKey> keys) {
        boolean clustered = table.indexes().id().equals("PRIMARY");
        var scattered = new ArrayList<RowKey>();
        int removed = 0;
        int start = 0;
        for (int end = 1; end <= keys.size(); end++) {
            if (end == keys.size() || keys.get(end).id() != keys.get(end - 1).id() + 1) {
                List<RowKey> run = keys.subList(start, end);
                if (clustered && run.size() >= LEAST_RUN) {
                    // A range scan also locks the row after its end. That must be ours, not a writer's open insert.
                    removed += range(run.subList(0, run.size() - 1));
                    scattered.add(run.get(run.size() - 1));
                } else {
                    scattered.addAll(run);
                }
                start = end;
            }
        }
        return removed + oneByOne(scattered);
    }

    private int range(List<RowKey> run) {
        long first = run.get(0).id();
        long last = run.get(run.size() - 1).id();
        String keys = run.stream().map(RowKey::literal).collect(Collectors.joining(","));
        return execute(table.rangeCleanupSql() + " WHERE " + id + " BETWEEN " + first + " AND " + last + " AND "
                + bizKey + " = ELT(CAST(" + id + " AS SIGNED) - " + first + " + 1, " + keys + ")");
    }

    int oneByOne(List<RowKey> keys) {
        if (keys.isEmpty()) {
            return 0;
        }
        String pairs = keys.stream()
                .map(key -> "(" + key.id() + "," + key.literal() + ")")
                .collect(Collectors.joining(","));
        // The first list picks the index entries. The second, hidden from the optimizer by + 0, checks the pairs.
        return execute("%1$s WHERE %2$s IN (%3$s) AND (%2$s + 0, %4$s) IN (%5$s)"
                .formatted(table.cleanupSql(), id, ids(keys), bizKey, pairs));
    }

    /** Locks those of the rows that exist, as {@code mode} allows, and gives their ids. */
    Set<Long> lock(List<RowKey> keys, String mode) {
        if (keys.isEmpty()) {
            return Set.of();
        }
        String sql = "SELECT %1$s FROM %2$s WHERE %1$s IN (%3$s) FOR UPDATE %4$s"
                .formatted(id, table.byIdSql(), ids(keys), mode);
        return Set.copyOf(session.template().query(sql, (row, number) -> row.getLong(1)));
    }

    private int execute(String sql) {
        return session.template().update(sql + " AND " + table.owedSql());
    }

    private static String ids(List<RowKey> keys) {
        return keys.stream().map(key -> Long.toString(key.id())).collect(Collectors.joining(","));
    }
}
