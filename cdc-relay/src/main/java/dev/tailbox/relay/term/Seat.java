package dev.tailbox.relay.term;

import dev.tailbox.relay.lease.Lease;
import dev.tailbox.relay.mysql.Endpoint;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxTable;
import dev.tailbox.relay.outbox.Outboxes;
import java.util.List;

/** What a term begins with: a checked server, the outboxes as it has them, and a lease on at least one. */
record Seat(Session session, Endpoint endpoint, Outboxes outboxes, Lease lease) {

    List<OutboxTable> served() {
        return outboxes.usable().stream()
                .filter(table -> lease.holds(table.leaseName()))
                .toList();
    }

    /** A warning for each outbox that is paused, by its settings or in its lease row. */
    List<String> pauses(List<Lease.Row> rows) {
        return outboxes.usable().stream()
                .filter(table -> table.settings().paused()
                        || rows.stream()
                                .anyMatch(row -> row.paused() && row.outbox().equals(table.leaseName())))
                .map(table -> "Paused: " + table.label() + ".")
                .toList();
    }
}
