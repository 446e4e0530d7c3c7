package dev.tailbox.relay.checkpoint;

import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.mysql.MySqlError;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxRow;
import dev.tailbox.relay.outbox.OutboxTable;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.dao.DataAccessException;

/**
 * Deletes or marks exactly the settled rows of one outbox. It matches on id and biz_key, never on a range: ids are not
 * in commit order, and TRUNCATE hands them out again.
 */
final class Cleanup {
    private static final int CHUNK = 1_000;
    /** Past this many, locked rows are forgotten. They stay owed, so the sweep sends them again. */
    private static final int MOST_LEFT_OVER = 100_000;

    private static final Duration BETWEEN_ROUNDS = Duration.ofSeconds(1);

    private final Session session;
    private final OutboxTable table;
    private final Set<Key> leftOver = new LinkedHashSet<>();
    private Deadline nextRound = Deadline.now();
    private boolean tableIsLocked;

    private record Key(long id, String bizKey) {
        static Key of(OutboxRow row) {
            return new Key(row.id(), row.bizKeyOrEmpty());
        }
    }

    Cleanup(Session session, OutboxTable table) {
        this.session = session;
        this.table = table;
    }

    /** Removes these rows and, now and then, those left over from earlier rounds. Gives the number removed. */
    int remove(List<OutboxRow> rows) {
        List<Key> keys = rows.stream().map(Key::of).collect(Collectors.toCollection(ArrayList::new));
        // While someone holds locks, no statement waits for one.
        boolean careful = !leftOver.isEmpty();
        if (careful && nextRound.hasPassed()) {
            keys.addAll(leftOver);
            leftOver.clear();
            nextRound = Deadline.in(BETWEEN_ROUNDS);
        }
        tableIsLocked = false;
        int removed = 0;
        for (int from = 0; from < keys.size(); from += CHUNK) {
            List<Key> chunk = keys.subList(from, Math.min(keys.size(), from + CHUNK));
            removed += careful || !leftOver.isEmpty() ? removeUnlocked(chunk) : removeAll(chunk);
        }
        return removed;
    }

    private int removeAll(List<Key> chunk) {
        try {
            return run(chunk);
        } catch (DataAccessException e) {
            requireStillInTransaction(e);
            return removeUnlocked(chunk);
        }
    }

    private int removeUnlocked(List<Key> chunk) {
        List<Key> rest = chunk;
        int removed = 0;
        try {
            if (!tableIsLocked) {
                Set<Long> ours = lock(chunk, "SKIP LOCKED");
                removed = run(
                        chunk.stream().filter(key -> ours.contains(key.id())).toList());
                rest = chunk.stream().filter(key -> !ours.contains(key.id())).toList();
                // The others are locked or gone, and only a read that refuses to skip can tell which.
                lock(rest, "NOWAIT");
                return removed + run(rest);
            }
        } catch (DataAccessException e) {
            if (!MySqlError.LOCK_NOWAIT.caused(e)) {
                requireStillInTransaction(e);
                tableIsLocked = true; // by DDL or LOCK TABLES, which SKIP LOCKED does not skip
            }
        }
        rest.stream().limit(Math.max(0, MOST_LEFT_OVER - leftOver.size())).forEach(leftOver::add);
        return removed;
    }

    /** A lock wait that times out undoes one statement, unless the server is set to undo the whole transaction. */
    private void requireStillInTransaction(DataAccessException failure) {
        if (!MySqlError.LOCK_WAIT_TIMEOUT.caused(failure) || session.rollsBackOnTimeout()) {
            throw failure;
        }
    }

    private Set<Long> lock(List<Key> keys, String mode) {
        if (keys.isEmpty()) {
            return Set.of();
        }
        String id = table.mapping().id().sql();
        return Set.copyOf(session.template()
                .query(
                        "SELECT %1$s FROM %2$s WHERE %1$s IN (%3$s) FOR UPDATE %4$s"
                                .formatted(id, table.byIdSql(), ids(keys), mode),
                        (row, number) -> row.getLong(1)));
    }

    private int run(List<Key> keys) {
        if (keys.isEmpty()) {
            return 0;
        }
        // The first list picks the index entries. The second, hidden from the optimizer by + 0, checks the pairs.
        String sql = "%1$s WHERE %2$s IN (%3$s) AND (%2$s + 0, IFNULL(%4$s, '')) IN (%5$s) AND %6$s"
                .formatted(
                        table.cleanupSql(),
                        table.mapping().id().sql(),
                        ids(keys),
                        table.mapping().bizKey().sql(),
                        keys.stream().map(key -> "(" + key.id() + ",?)").collect(Collectors.joining(",")),
                        table.owedSql());
        return session.template().update(sql, (PreparedStatement prepared) -> bind(prepared, keys));
    }

    private static void bind(PreparedStatement statement, List<Key> keys) throws SQLException {
        for (int i = 0; i < keys.size(); i++) {
            statement.setString(i + 1, keys.get(i).bizKey());
        }
    }

    private static String ids(List<Key> keys) {
        return keys.stream().map(key -> Long.toString(key.id())).collect(Collectors.joining(","));
    }

    boolean isLeftOver(OutboxRow row) {
        return leftOver.contains(Key.of(row));
    }

    int leftOver() {
        return leftOver.size();
    }
}
