package dev.tailbox.relay.operator;

import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Parked rows of one outbox, few and small enough for a transaction that the active relay can wait for. */
record Batch(OutboxTable table, List<Long> sequence) {
    private static final int MOST_ROWS = 100;
    private static final long MOST_BYTES = 2 << 20;

    record Member(long seq, String outbox, long size) {}

    static List<Batch> of(OutboxTable table, List<Member> members) {
        var batches = new ArrayList<Batch>();
        var current = new ArrayList<Long>();
        long bytes = 0;
        for (Member member : members) {
            if (current.size() == MOST_ROWS || (!current.isEmpty() && bytes + member.size() > MOST_BYTES)) {
                batches.add(new Batch(table, List.copyOf(current)));
                current.clear();
                bytes = 0;
            }
            current.add(member.seq());
            bytes += member.size();
        }
        if (!current.isEmpty()) {
            batches.add(new Batch(table, current));
        }
        return batches;
    }

    /** Changes those of the rows that are still parked, in one transaction, and gives them. */
    List<Long> change(Session session, Consumer<List<Long>> change) {
        var present = new ArrayList<Long>();
        // A table that relays share by topic has a lease for each of them.
        List<String> leases = session.sql(
                        "SELECT outbox FROM tailbox_lease WHERE outbox = ? OR INSTR(outbox, ?) = 1 ORDER BY outbox")
                .params(table.label(), table.label() + "#")
                .query((row, number) -> row.getString(1))
                .list();
        session.inTransaction(() -> {
            // First, as in the checkpoint, so that the two cannot deadlock. It also has the active relay read anew.
            leases.forEach(lease -> session.sql("UPDATE tailbox_lease SET revision = revision + 1 WHERE outbox = ?")
                    .param(lease)
                    .update());
            present.addAll(session.sql("SELECT seq FROM tailbox_parked FORCE INDEX (PRIMARY) " + where(sequence)
                            + " ORDER BY seq FOR UPDATE")
                    .query((row, number) -> row.getLong(1))
                    .list());
            if (!present.isEmpty()) {
                change.accept(present);
            }
        });
        return present;
    }

    static String where(List<Long> sequence) {
        return sequence.stream().map(String::valueOf).collect(Collectors.joining(",", "WHERE seq IN (", ")"));
    }

    static void remove(Session session, List<Long> sequence) {
        session.sql("DELETE p FROM tailbox_parked p FORCE INDEX (PRIMARY) " + where(sequence))
                .update();
    }
}
