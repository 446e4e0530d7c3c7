package example.greeter;

import dev.tailbox.outbox.Outbox;
import dev.tailbox.outbox.OutboxMessage;
import dev.tailbox.reconcile.Comparison;
import dev.tailbox.reconcile.Difference;
import dev.tailbox.reconcile.Reconciliation;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Announces again each guest who has not been greeted. The inbox drops the repeat if the first message turns up. */
@Component
record Ungreeted(JdbcClient jdbc, Outbox outbox) implements Reconciliation {
    @Override
    public String name() {
        return "ungreeted";
    }

    @Override
    public void compare(Comparison comparison) {
        jdbc.sql("SELECT name, arrived_at FROM guest WHERE greetings = 0").query(row -> {
            if (!comparison.isRecent(row.getTimestamp(2).toInstant())) {
                comparison.found(new Difference(row.getString(1), "UNGREETED", "The guest has had no greeting."));
            }
        });
    }

    @Override
    public boolean repair(Difference difference) {
        String name = difference.bizKey();
        boolean ungreeted = jdbc.sql("SELECT COUNT(*) > 0 FROM guest WHERE name = ? AND greetings = 0")
                .param(name)
                .query(Boolean.class)
                .single();
        if (ungreeted) {
            outbox.append(OutboxMessage.of("guest-arrived", name, new Guests.Arrival(name)));
        }
        return ungreeted;
    }
}
