package dev.tailbox.inbox.internal.health;

import dev.tailbox.inbox.internal.listen.Listeners;
import dev.tailbox.inbox.internal.once.Pulse;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/** The {@code inbox} component of health. */
public final class InboxHealth implements HealthIndicator {

    private final Listeners listeners;
    private final Pulse pulse;
    private final Backlog backlog;
    private final Topics topics;

    public InboxHealth(Listeners listeners, Pulse pulse, Backlog backlog, Topics topics) {
        this.listeners = listeners;
        this.pulse = pulse;
        this.backlog = backlog;
        this.topics = topics;
    }

    @Override
    public Health health() {
        long dead = backlog.count("DEAD", all -> true);
        Health.Builder health = Health.up()
                .withDetail("lag", topics.lag(all -> true))
                .withDetail("retrying", backlog.count("RETRYING", all -> true))
                .withDetail("waiting", backlog.count("WAITING", all -> true))
                .withDetail("deadLetters", dead)
                .withDetail("warnings", topics.warnings());
        if (dead > 0) {
            health.status("DEGRADED").withDetail("reason", "Dead letters wait for an operator: /api/v1/dead-letters");
        }
        listeners
                .problem()
                .or(pulse::problem)
                .or(backlog::problem)
                .or(topics::problem)
                .ifPresent(reason -> health.down().withDetail("reason", reason));
        return health.build();
    }
}
