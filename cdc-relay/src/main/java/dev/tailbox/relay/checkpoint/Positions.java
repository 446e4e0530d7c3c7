package dev.tailbox.relay.checkpoint;

import dev.tailbox.relay.flow.CatchUpCause;
import dev.tailbox.relay.flow.Position;
import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxTable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The saved position of each outbox that a term serves. */
public final class Positions {
    private final Session session;
    private final Map<String, String> fingerprints;
    private final List<String> names;
    private final String serverUuid;

    /** Where a term starts. */
    public sealed interface Start {}

    /** The stream goes on behind this transaction. */
    public record Resume(Position position) implements Start {}

    /** The table must be read first. */
    public record CatchUp(CatchUpCause cause) implements Start {}

    private record Saved(String outbox, String serverUuid, Position position, String fingerprint) {}

    public Positions(Session session, List<OutboxTable> outboxes) {
        this.session = session;
        fingerprints = outboxes.stream().collect(Collectors.toMap(OutboxTable::leaseName, OutboxTable::fingerprint));
        names = List.copyOf(fingerprints.keySet());
        serverUuid = session.sql("SELECT @@server_uuid").query(String.class).single();
    }

    /** Resumes only where this server can still serve the position, to tables with the same columns. */
    public Start start() {
        List<Saved> saved = session.sql("""
                        SELECT outbox, server_uuid, binlog_file, binlog_offset, commit_micros, columns_hash
                        FROM tailbox_position WHERE outbox IN (%s)""".formatted(Names.marks(names.size())))
                .params(names)
                .query((row, number) -> new Saved(
                        row.getString(1),
                        row.getString(2),
                        new Position(row.getString(3), row.getLong(4), row.getLong(5)),
                        row.getString(6)))
                .list();
        if (saved.size() < names.size()
                || saved.stream().map(Saved::position).distinct().count() > 1) {
            return new CatchUp(CatchUpCause.NO_POSITION);
        }
        if (saved.stream().anyMatch(one -> !one.serverUuid().equals(serverUuid))) {
            return new CatchUp(CatchUpCause.OTHER_SERVER);
        }
        if (saved.stream().anyMatch(one -> !one.fingerprint().equals(fingerprints.get(one.outbox())))) {
            return new CatchUp(CatchUpCause.TABLE_CHANGED);
        }
        Position position = saved.get(0).position();
        return isOnServer(position) ? new Resume(position) : new CatchUp(CatchUpCause.BINLOG_GONE);
    }

    private boolean isOnServer(Position position) {
        return session.sql("SHOW BINARY LOGS")
                .query((row, number) -> row.getString(1).equals(position.file()) && row.getLong(2) > position.offset())
                .list()
                .contains(true);
    }

    /** Makes every later term catch up, until a catch-up has been finished. */
    public void forget() {
        session.sql("DELETE FROM tailbox_position WHERE outbox IN (" + Names.marks(names.size()) + ")")
                .params(names)
                .update();
    }

    void save(Position position) {
        fingerprints.forEach((name, fingerprint) -> session.sql("""
                        INSERT INTO tailbox_position VALUES (:name, :server, :file, :offset, :micros, :columns)
                        ON DUPLICATE KEY UPDATE server_uuid = :server, binlog_file = :file, binlog_offset = :offset,
                          commit_micros = :micros, columns_hash = :columns""")
                .param("name", name)
                .param("server", serverUuid)
                .param("file", position.file())
                .param("offset", position.offset())
                .param("micros", position.commitMicros())
                .param("columns", fingerprint)
                .update());
    }
}
