package dev.tailbox.relay.checkpoint;

import dev.tailbox.relay.checkpoint.Removal.RowKey;
import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.mysql.MySqlError;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxRow;
import dev.tailbox.relay.outbox.OutboxTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.dao.DataAccessException;

/** Removes the settled rows of one outbox. A row that someone else has locked is left for a later round. */
final class Cleanup {
    private static final int CHUNK = 1_000;
    /** Past this many, locked rows are forgotten. They stay owed, so the sweep sends them again. */
    private static final int MOST_LEFT_OVER = 100_000;

    private static final Duration BETWEEN_ROUNDS = Duration.ofSeconds(1);

    private final Session session;
    private final OutboxTable table;
    private final Removal removal;
    private final Rejections rejections = new Rejections();
    private final Set<RowKey> leftOver = new LinkedHashSet<>();
    private Deadline nextRound = Deadline.now();
    private boolean tableIsLocked;

    Cleanup(Session session, OutboxTable table) {
        this.session = session;
        this.table = table;
        removal = new Removal(session, table);
    }

    /** Removes these rows and, now and then, those left over from earlier rounds. Gives the number removed. */
    int remove(List<OutboxRow> rows) {
        List<RowKey> keys = rows.stream().map(RowKey::of).collect(Collectors.toCollection(ArrayList::new));
        // While someone holds locks, no statement waits for one.
        boolean careful = !leftOver.isEmpty();
        if (careful && nextRound.hasPassed()) {
            keys.addAll(leftOver);
            leftOver.clear();
            nextRound = Deadline.in(BETWEEN_ROUNDS);
        }
        keys.addAll(rejections.begin());
        keys.sort(Comparator.comparingLong(RowKey::id));
        tableIsLocked = false;
        int removed = 0;
        for (int from = 0; from < keys.size(); from += CHUNK) {
            List<RowKey> chunk = keys.subList(from, Math.min(keys.size(), from + CHUNK));
            removed += careful || !leftOver.isEmpty() ? removeUnlocked(chunk) : removeAll(chunk);
        }
        return removed;
    }

    private int removeAll(List<RowKey> chunk) {
        try {
            return rejections.allButRejected(chunk, removal::quickly);
        } catch (DataAccessException e) {
            requireStillInTransaction(e);
            return removeUnlocked(chunk);
        }
    }

    private int removeUnlocked(List<RowKey> chunk) {
        List<RowKey> rest = chunk;
        int removed = 0;
        try {
            if (!tableIsLocked) {
                Set<Long> ours = removal.lock(chunk, "SKIP LOCKED");
                removed = rejections.allButRejected(
                        chunk.stream().filter(key -> ours.contains(key.id())).toList(), removal::oneByOne);
                rest = chunk.stream().filter(key -> !ours.contains(key.id())).toList();
                // The others are locked or gone, and only a read that refuses to skip can tell which.
                removal.lock(rest, "NOWAIT");
                return removed + rejections.allButRejected(rest, removal::oneByOne);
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

    boolean isLeftOver(OutboxRow row) {
        RowKey key = RowKey.of(row);
        return leftOver.contains(key) || rejections.contains(key);
    }

    Optional<String> warning() {
        return rejections.warning(table.label());
    }

    int leftOver() {
        return leftOver.size();
    }
}
