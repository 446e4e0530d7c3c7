package dev.tailbox.relay.operator;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.tailbox.relay.mysql.Names;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxTable;
import dev.tailbox.relay.outbox.Outboxes;
import dev.tailbox.relay.settings.RelaySettings;
import java.util.List;
import java.util.Locale;
import org.springframework.stereotype.Component;

/** How each outbox stands. No count reads more than {@link #COUNTED} rows of an outbox. */
@Component
final class OutboxStates {
    private static final int COUNTED = 10_000;

    private final RelaySettings relay;
    private final ConsoleSettings console;

    /** {@code waitingExact} is false when there may be more than {@code waiting}. */
    record State(
            String name,
            String table,
            String afterDelivery,
            List<String> topics,
            @JsonUnwrapped Tenure tenure,
            long waiting,
            boolean waitingExact,
            long parked) {}

    /** {@code problems} say why the other outboxes of the settings cannot be served. */
    record All(List<State> items, List<String> problems) {}

    private record Count(long read, long owed) {}

    OutboxStates(RelaySettings relay, ConsoleSettings console) {
        this.relay = relay;
        this.console = console;
    }

    All all(Session session) {
        Outboxes outboxes = Outboxes.inspect(session, relay);
        return new All(
                outboxes.usable().stream().map(table -> of(session, table)).toList(), outboxes.problems());
    }

    /** By its name in the settings, or as schema.table. */
    OutboxTable named(Session session, String typed) {
        Outboxes outboxes = Outboxes.inspect(session, relay);
        return outboxes.usable().stream()
                .filter(table -> nameOf(table).equalsIgnoreCase(typed.strip())
                        || table.label().equalsIgnoreCase(typed.strip()))
                .findFirst()
                .orElseThrow(() -> Requests.notFound("There is no outbox '%s'. The relay serves %s. %s"
                        .formatted(
                                typed,
                                outboxes.usable().stream().map(this::nameOf).toList(),
                                String.join(" ", outboxes.problems()))
                        .strip()));
    }

    private String nameOf(OutboxTable table) {
        return relay.outboxes().entrySet().stream()
                .filter(entry -> entry.getValue().equals(table.settings()))
                .findFirst()
                .orElseThrow()
                .getKey();
    }

    State of(Session session, OutboxTable table) {
        long parked = parked(session, table);
        Count count = count(session, table);
        String fixed = table.settings().topic();
        return new State(
                nameOf(table),
                table.label(),
                table.afterDelivery().name().toLowerCase(Locale.ROOT),
                fixed == null ? table.settings().topics() : List.of(fixed),
                Tenure.of(session, table),
                Math.max(0, count.owed() - (table.keepsParkedRows() ? parked : 0)),
                count.read() < COUNTED,
                parked);
    }

    long parked(Session session, OutboxTable table) {
        return session.sql(console.select() + "COUNT(*) FROM tailbox_parked WHERE " + Share.ofParked(table))
                .query(Long.class)
                .single();
    }

    private Count count(Session session, OutboxTable table) {
        String index = table.indexes().status();
        String rows = index == null
                ? table.byIdSql() + " ORDER BY " + table.mapping().id().sql() + " DESC"
                : "%s t FORCE INDEX (%s) WHERE %s"
                        .formatted(table.name().quoted(), Names.quote(index), table.owedSql());
        return session.sql(console.select()
                        + "COUNT(*), IFNULL(SUM(owed), 0) FROM (SELECT %s AS owed FROM %s LIMIT %d) counted"
                                .formatted(Share.ofOwed(table), rows, COUNTED))
                .query((row, number) -> new Count(row.getLong(1), row.getLong(2)))
                .single();
    }
}
