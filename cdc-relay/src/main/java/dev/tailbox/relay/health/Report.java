package dev.tailbox.relay.health;

import dev.tailbox.relay.flow.Mark;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of a relay that holds a lease or stands by for one.
 *
 * @param mark the newest settled position; null if this relay has none
 * @param problems why some outboxes cannot be served at all
 * @param warnings what else an operator should see to
 */
public record Report(
        boolean active, @Nullable Mark mark, Duration lag, long parked, List<String> problems, List<String> warnings) {}
