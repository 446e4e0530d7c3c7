package dev.tailbox.relay.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/** Counts what the relay does. The gauges of its state are in the health package. */
@Component
public final class Meters {
    /** Writers choose the topics, so the number of time series needs a bound. */
    private static final int MAX_TOPICS = 1_000;

    private final MeterRegistry registry;
    private final Map<String, Counter> published = new ConcurrentHashMap<>();
    private final AtomicLong locked = new AtomicLong();
    private final Timer latency;
    private final Timer checkpoints;
    private final Counter cleaned;
    private final Counter swept;
    private final Counter incomplete;
    private final Counter terms;

    public Meters(MeterRegistry registry) {
        this.registry = registry;
        latency = Timer.builder("tailbox.delivery.latency")
                .description("From MySQL's commit to Kafka's acknowledgement")
                .serviceLevelObjectives(LongStream.of(2, 5, 10, 25, 50, 100, 250, 1_000, 5_000, 30_000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(registry);
        checkpoints = registry.timer("tailbox.checkpoint");
        cleaned = registry.counter("tailbox.rows.cleaned");
        swept = registry.counter("tailbox.rows.swept");
        incomplete = registry.counter("tailbox.rows.incomplete");
        terms = registry.counter("tailbox.terms");
        registry.gauge("tailbox.rows.locked", locked);
    }

    public void published(String topic) {
        String tag = published.size() < MAX_TOPICS || published.containsKey(topic) ? topic : "(other)";
        published
                .computeIfAbsent(tag, name -> registry.counter("tailbox.rows.published", "topic", name))
                .increment();
    }

    public void deliveryTook(long micros) {
        latency.record(Math.max(0, micros), TimeUnit.MICROSECONDS);
    }

    public void checkpoint(Runnable work) {
        checkpoints.record(work);
    }

    public void cleaned(int rows) {
        cleaned.increment(rows);
    }

    public void locked(int rows) {
        locked.set(rows);
    }

    public void swept(int rows) {
        swept.increment(rows);
    }

    public void incomplete(int rows) {
        incomplete.increment(rows);
    }

    public void termStarted() {
        terms.increment();
    }

    public Counter catchUps(Enum<?> cause) {
        return registry.counter("tailbox.catchups", "cause", cause.name().toLowerCase(Locale.ROOT));
    }
}
