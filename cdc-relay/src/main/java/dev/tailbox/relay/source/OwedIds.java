package dev.tailbox.relay.source;

import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxTable;
import java.util.List;
import java.util.Optional;

/**
 * Walks the ids that a table owes, up to its highest id at the start. Each step is short however many delivered rows
 * the table keeps, because the same thread renews the lease.
 */
final class OwedIds {
    private static final int PAGE = 1_000;
    private static final int STRETCH = 20_000;

    private final Session session;
    private final OwedRows owed;
    private final OutboxTable table;
    private final String id;
    private final long last;
    private long next = Long.MIN_VALUE;
    private boolean done;
    private boolean sparse = true;

    OwedIds(Session session, OwedRows owed) {
        this.session = session;
        this.owed = owed;
        table = owed.table();
        id = table.mapping().id().sql();
        Optional<Long> highest = one("SELECT MAX(%s) FROM %s".formatted(id, table.byIdSql()));
        last = highest.orElse(0L);
        done = highest.isEmpty();
    }

    OwedRows rows() {
        return owed;
    }

    boolean isDone() {
        return done;
    }

    /** The next owed ids, ascending. None does not mean done. */
    List<Long> next() {
        skipDelivered();
        long end = owed.isEveryRow() ? last : stretchEnd();
        List<Long> ids = owed.ids(next, end, PAGE);
        long reached = ids.size() == PAGE ? ids.get(PAGE - 1) : end;
        sparse = ids.isEmpty();
        done = reached >= last;
        next = reached + 1;
        return ids;
    }

    private void skipDelivered() {
        String index = table.indexes().status();
        if (sparse && index != null) {
            next = one("SELECT MIN(%1$s + 0) FROM %2$s t FORCE INDEX (%3$s) WHERE %4$s AND %1$s >= %5$d"
                            .formatted(id, table.name().quoted(), Names.quote(index), table.owedSql(), next))
                    .orElse(last);
        }
    }

    private long stretchEnd() {
        Optional<Long> end = one("SELECT %1$s FROM %2$s WHERE %1$s >= %3$d ORDER BY %1$s LIMIT 1 OFFSET %4$d"
                .formatted(id, table.byIdSql(), next, STRETCH));
        return Math.min(last, end.orElse(last));
    }

    private Optional<Long> one(String sql) {
        return session.sql(sql).query(Long.class).optional();
    }
}
