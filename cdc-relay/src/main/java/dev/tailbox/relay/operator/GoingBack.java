package dev.tailbox.relay.operator;

import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxTable;
import java.time.Duration;
import java.util.List;

/** Returns a paused outbox's parked rows to its table, where a poller finds them. */
record GoingBack(Session session, OutboxTable table, ActionLog log) {
    private static final Duration ONE_CALL = Duration.ofSeconds(10);
    private static final int PAGE = 100;

    /** Gives the number returned. It stops after a while, and a further call goes on. */
    long returnParked(Signature by) {
        requireIdle();
        // Times in a payload are UTC. A value that does not fit its column must fail, not be cut.
        session.sql("SET SESSION time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES'")
                .update();
        // From the old position, a relay that takes over again would send all that the poller has sent meanwhile.
        session.sql("DELETE FROM tailbox_position WHERE outbox = ?")
                .param(table.leaseName())
                .update();
        Deadline end = Deadline.in(ONE_CALL);
        long returned = 0;
        for (List<Batch> page = oldest(); !page.isEmpty() && !end.hasPassed(); page = oldest()) {
            returned +=
                    page.get(0).change(session, sequence -> move(sequence, by)).size();
        }
        return returned;
    }

    private void requireIdle() {
        Tenure tenure = Tenure.of(session, table);
        if (!tenure.paused()) {
            throw Requests.conflict("%s is not paused, so the relay would park the rows again. Pause it first."
                    .formatted(table.label()));
        }
        if (tenure.holder() != null) {
            throw Requests.conflict("The relay at %s has not let go of %s yet. Try again in a few seconds."
                    .formatted(tenure.holder(), table.label()));
        }
    }

    private List<Batch> oldest() {
        return Batch.of(
                table,
                session.sql(
                                "SELECT seq, outbox, size FROM tailbox_parked FORCE INDEX (PRIMARY) WHERE %s ORDER BY seq LIMIT %d"
                                        .formatted(Share.ofParked(table), PAGE))
                        .query((row, number) -> new Batch.Member(row.getLong(1), row.getString(2), row.getLong(3)))
                        .list());
    }

    private void move(List<Long> sequence, Signature by) {
        // Again under the lease row's lock, which a relay needs to take the outbox up.
        requireIdle();
        log.addParked(session, ActionLog.Action.RETURN, by, sequence, null);
        if (!table.keepsParkedRows()) {
            sequence.forEach(new Reinsertion(session, table)::of);
        }
        Batch.remove(session, sequence);
    }
}
