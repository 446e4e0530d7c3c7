package dev.tailbox.relay.lease;

import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * The leases of a relay's outboxes, one row each, judged by MySQL's clock. Relays with the same outboxes take them all
 * in one statement, so one is active and the rest stand by; a relay with other outboxes takes those that are free.
 *
 * <p>The owner's connection also holds a named lock. When a relay dies its lock goes with its connection, and a standby
 * need not wait for the lease to expire.
 */
public final class Lease {
    /** A relay may take over from its own earlier term, whose connection may be dead without the server knowing. */
    private static final String FREE =
            "(NOT paused AND (expires_at <= UTC_TIMESTAMP(6) OR IS_FREE_LOCK(owner) OR owner LIKE ?))";

    private final Session session;
    private final Duration duration;
    private final String relay;
    private final String owner;
    private final List<String> wanted;
    private Map<String, Row> held = Map.of();
    private volatile Deadline validUntil = Deadline.now();

    /** A lease as it stands in the table. */
    public record Row(
            String outbox, String owner, long epoch, long revision, long parked, boolean paused, boolean free) {}

    /** The lease was taken by another relay, or the connection is not the one that took it. */
    public static final class Lost extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Lost(String outbox) {
            super("Another relay has taken the lease of " + outbox + ".");
        }
    }

    /**
     * Takes the named lock, but no lease yet.
     *
     * @param relay the same for all of this process's terms
     * @param term different for each
     */
    public Lease(Session session, Duration duration, String relay, long term, List<String> wanted) {
        this.session = session;
        this.duration = duration;
        this.relay = relay;
        this.owner = relay + "-" + term;
        this.wanted = wanted;
        session.sql("DO GET_LOCK(?, 0)").param(owner).update();
        List<String> known = rows().stream().map(Row::outbox).toList();
        wanted.stream()
                .filter(name -> !known.contains(name))
                .forEach(name -> session.sql(
                                "INSERT INTO tailbox_lease (outbox) VALUES (?) ON DUPLICATE KEY UPDATE epoch = epoch")
                        .param(name)
                        .update());
    }

    public String owner() {
        return owner;
    }

    public List<Row> rows() {
        return session.sql("SELECT outbox, owner, epoch, revision, parked, paused, " + FREE
                        + " FROM tailbox_lease WHERE outbox IN (" + Names.marks(wanted.size()) + ")")
                .param(relay + "-%")
                .params(wanted)
                .query((row, number) -> new Row(
                        row.getString(1),
                        row.getString(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getLong(5),
                        row.getBoolean(6),
                        row.getBoolean(7)))
                .list();
    }

    /** Takes every lease that is free, and tells whether there was any. */
    public boolean take() {
        Deadline until = Deadline.in(duration);
        var values = new ArrayList<Object>(List.of(owner, duration.toSeconds(), relay + "-%"));
        values.addAll(wanted);
        session.sql("""
                        UPDATE tailbox_lease SET owner = ?, holder = USER(), epoch = epoch + 1,
                          expires_at = TIMESTAMPADD(SECOND, ?, UTC_TIMESTAMP(6))
                        WHERE %s AND outbox IN (%s) ORDER BY outbox""".formatted(FREE, Names.marks(wanted.size())))
                .params(values)
                .update();
        held = rows().stream()
                .filter(row -> row.owner().equals(owner))
                .collect(Collectors.toMap(Row::outbox, row -> row));
        validUntil = until;
        return !held.isEmpty();
    }

    public boolean holds(String outbox) {
        return held.containsKey(outbox);
    }

    /**
     * Renews the leases, and locks their rows until the caller's transaction ends.
     *
     * @throws Lost if the epoch has moved on
     */
    public void renew(ToLongFunction<String> parked) {
        Deadline until = Deadline.in(duration);
        for (String outbox : held.keySet().stream().sorted().toList()) {
            int renewed = session.sql("""
                            UPDATE tailbox_lease SET expires_at = TIMESTAMPADD(SECOND, ?, UTC_TIMESTAMP(6)), parked = ?
                            WHERE outbox = ? AND owner = ? AND epoch = ? AND IS_USED_LOCK(owner) = CONNECTION_ID()""")
                    .params(duration.toSeconds(), parked.applyAsLong(outbox), outbox, owner, epochOf(outbox))
                    .update();
            if (renewed == 0) {
                throw new Lost(outbox);
            }
        }
        validUntil = until;
    }

    private long epochOf(String outbox) {
        Row row = held.get(outbox);
        return row == null ? -1 : row.epoch();
    }

    /** By this relay's own clock, from any thread. */
    public boolean isValid() {
        return !validUntil.hasPassed();
    }

    /** Whether the term must begin anew: an operator has paused or revised a held outbox, or another has come free. */
    public boolean isOutdatedBy(List<Row> rows) {
        return rows.stream().anyMatch(row -> {
            Row taken = held.get(row.outbox());
            return taken == null ? row.free() : row.paused() || row.revision() != taken.revision();
        });
    }

    public void giveUp() {
        session.sql("UPDATE tailbox_lease SET expires_at = UTC_TIMESTAMP(6) WHERE owner = ?")
                .param(owner)
                .update();
    }
}
