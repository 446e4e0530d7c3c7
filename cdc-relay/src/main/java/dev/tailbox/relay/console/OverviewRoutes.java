package dev.tailbox.relay.console;

import dev.tailbox.relay.flow.Mark;
import dev.tailbox.relay.health.RelayState;
import dev.tailbox.relay.health.Report;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** This instance's own state. It touches no server, so it answers through any outage. */
@RestController
class OverviewRoutes {
    private final RelayState state;
    private final MeterRegistry registry;

    /** {@code published} counts the rows since this instance started; its growth is the throughput. */
    record Overview(
            RelayState.Condition status,
            @Nullable String reason,
            String role,
            @Nullable String file,
            @Nullable Long position,
            @Nullable String gtidSet,
            long lagMillis,
            long parked,
            long published,
            Instant at) {}

    OverviewRoutes(RelayState state, MeterRegistry registry) {
        this.state = state;
        this.registry = registry;
    }

    @GetMapping("/api/v1/overview")
    Overview overview() {
        RelayState.View view = state.view();
        Report report = view.report();
        Mark mark = report.mark();
        return new Overview(
                view.condition(),
                view.reason(),
                report.active() ? "active" : "standby",
                mark == null ? null : mark.position().file(),
                mark == null ? null : mark.position().offset(),
                mark == null ? null : mark.gtidSet(),
                report.lag().toMillis(),
                report.parked(),
                Math.round(registry.find("tailbox.rows.published").counters().stream()
                        .mapToDouble(Counter::count)
                        .sum()),
                Instant.now());
    }
}
