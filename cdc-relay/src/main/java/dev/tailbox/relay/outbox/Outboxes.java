package dev.tailbox.relay.outbox;

import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.settings.RelaySettings;
import java.util.ArrayList;
import java.util.List;

/**
 * The outboxes of the settings, as the server has them now.
 *
 * @param problems why the others cannot be served, each with its fix
 */
public record Outboxes(List<OutboxTable> usable, List<String> problems) {

    /** Reads the server's dictionary and changes nothing. */
    public static Outboxes inspect(Session session, RelaySettings settings) {
        var usable = new ArrayList<OutboxTable>();
        var problems = new ArrayList<String>();
        settings.outboxes().forEach((name, outbox) -> {
            String prefix = "tailbox.relay.outboxes." + name;
            try {
                OutboxTable table = new TableInspection(session, prefix, outbox).inspect();
                if (usable.stream().anyMatch(other -> other.name().equals(table.name()))) {
                    throw new UnusableOutbox("%s.table names %s, which is an outbox already. Remove one of the two."
                            .formatted(prefix, table.name()));
                }
                usable.add(table);
            } catch (UnusableOutbox e) {
                problems.add(String.valueOf(e.getMessage()));
            }
        });
        return new Outboxes(usable, problems);
    }

    public List<String> schemas() {
        return usable.stream().map(table -> table.name().schema()).toList();
    }

    /** Whether a term that began with {@code other} still reads these tables rightly. */
    public boolean sameAs(Outboxes other) {
        return problems.equals(other.problems) && layouts().equals(other.layouts());
    }

    private List<List<Object>> layouts() {
        return usable.stream()
                .map(table -> List.of(table.name(), table.columns(), table.indexes()))
                .toList();
    }
}
