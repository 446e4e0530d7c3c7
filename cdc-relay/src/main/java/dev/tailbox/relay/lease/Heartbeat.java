package dev.tailbox.relay.lease;

import dev.tailbox.relay.flow.Deadline;
import dev.tailbox.relay.mysql.Session;
import java.time.Duration;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A row whose way back through the binlog proves the stream alive and moves the position while the outbox is quiet. */
public final class Heartbeat {
    public static final String TABLE = "tailbox_heartbeat";

    private final Session session;
    private final String name;
    private final String owner;
    private final NavigableMap<Long, Deadline> outstanding = new TreeMap<>();
    private long beat;

    /** {@code name} is a lease that the term holds, so that no other relay writes the same row */
    public Heartbeat(Session session, String name, String owner) {
        this.session = session;
        this.name = name;
        this.owner = owner;
    }

    /** Writes the next beat inside the caller's transaction, as an insert because updates are not decoded. */
    public void write() {
        session.sql("DELETE FROM tailbox_heartbeat WHERE outbox = ?")
                .param(name)
                .update();
        session.sql("INSERT INTO tailbox_heartbeat VALUES (?, ?, ?, @@global.gtid_executed)")
                .params(name, owner, ++beat)
                .update();
        outstanding.put(beat, Deadline.now());
    }

    /** The number of the newest beat. */
    public long last() {
        return beat;
    }

    /** The age of the oldest beat that has not come back. */
    public Duration overdue(long returned) {
        outstanding.headMap(returned, true).clear();
        Map.Entry<Long, Deadline> oldest = outstanding.firstEntry();
        return oldest == null ? Duration.ZERO : oldest.getValue().age();
    }
}
