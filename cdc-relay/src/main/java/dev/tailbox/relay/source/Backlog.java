package dev.tailbox.relay.source;

import dev.tailbox.relay.flow.Delivery;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxTable;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** The rows that some tables owe now, in id order: first a page of ids, then those rows, then the next ids. */
public final class Backlog {
    private final Deque<OwedIds> tables = new ArrayDeque<>();
    private List<Long> ids = List.of();

    /** Notes each table's highest id. */
    public Backlog(Session session, List<OutboxTable> outboxes, long maxBytes) {
        for (OutboxTable table : outboxes) {
            tables.add(new OwedIds(session, new OwedRows(session, table, maxBytes)));
        }
        dropFinished();
    }

    public boolean isDone() {
        return tables.isEmpty();
    }

    /** One short step of a catch-up. It may find nothing. */
    public List<Delivery> next() {
        if (!hasIds()) {
            readIds();
        }
        return hasIds() ? readRows() : List.of();
    }

    boolean hasIds() {
        return !ids.isEmpty();
    }

    void readIds() {
        ids = tables.getFirst().next();
        dropFinished();
    }

    /** Some of the rows whose ids were read last, if they are still owed. */
    List<Delivery> readRows() {
        List<Long> wanted = ids;
        OwedRows.Page page = tables.getFirst().rows().read(wanted.get(0), wanted.get(wanted.size() - 1));
        ids = wanted.stream().filter(id -> id > page.through()).toList();
        dropFinished();
        // A row that has been committed in between is the stream's to send.
        return page.deliveries().stream()
                .filter(delivery ->
                        Collections.binarySearch(wanted, delivery.row().id()) >= 0)
                .toList();
    }

    private void dropFinished() {
        while (!hasIds() && !tables.isEmpty() && tables.getFirst().isDone()) {
            tables.removeFirst();
        }
    }
}
