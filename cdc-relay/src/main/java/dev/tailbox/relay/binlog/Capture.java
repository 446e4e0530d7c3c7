package dev.tailbox.relay.binlog;

import dev.tailbox.relay.flow.Position;
import dev.tailbox.relay.mysql.Endpoint;
import dev.tailbox.relay.outbox.OutboxTable;
import dev.tailbox.relay.outbox.TableName;
import java.util.List;

/**
 * What a term wants from the binlog.
 *
 * @param serverId of the server that the term's session is on
 * @param owner marks this term's rows in the heartbeat table
 * @param maxBytes content beyond this size is left in the table
 */
public record Capture(
        Endpoint endpoint,
        long serverId,
        Position from,
        List<OutboxTable> outboxes,
        TableName heartbeats,
        String owner,
        long maxBytes) {}
