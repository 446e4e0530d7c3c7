package dev.tailbox.relay.health;

import dev.tailbox.relay.flow.Mark;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.stereotype.Component;

/** The {@code binlog} component of {@code /actuator/health}. */
@Component
final class BinlogHealthIndicator implements HealthIndicator {
    private final RelayState state;

    BinlogHealthIndicator(RelayState state) {
        this.state = state;
    }

    @Override
    public Health health() {
        RelayState.View view = state.view();
        Report report = view.report();
        Mark mark = report.mark();
        Health.Builder health = Health.status(view.condition().name())
                .withDetail("role", report.active() ? "active" : "standby")
                .withDetail("file", mark == null ? "" : mark.position().file())
                .withDetail("position", mark == null ? 0 : mark.position().offset())
                .withDetail("gtidSet", mark == null ? "" : mark.gtidSet())
                .withDetail("lagMillis", report.lag().toMillis())
                .withDetail("parked", report.parked());
        if (view.reason() != null) {
            health.withDetail("reason", view.reason());
        }
        return health.build();
    }
}
