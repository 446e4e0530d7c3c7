package dev.tailbox.relay.operator;

import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.outbox.Column;
import dev.tailbox.relay.outbox.OutboxTable;
import java.util.List;
import java.util.stream.Collectors;

/** The conditions that pick the part of an outbox which is this relay's, when it is limited to some topics. */
final class Share {
    private Share() {}

    /** On {@code tailbox_parked}. */
    static String ofParked(OutboxTable table) {
        return "outbox = " + Names.literal(table.label()) + among("lane", table);
    }

    /** On the table as {@code t}. */
    static String ofOwed(OutboxTable table) {
        Column topic = table.mapping().topic();
        return table.owedSql() + (topic == null ? "" : among(topic.cellSql() + " COLLATE utf8mb4_0900_bin", table));
    }

    private static String among(String topic, OutboxTable table) {
        List<String> topics = table.settings().topics();
        return topics.isEmpty()
                ? ""
                : topics.stream().map(Names::literal).collect(Collectors.joining(",", " AND " + topic + " IN (", ")"));
    }
}
