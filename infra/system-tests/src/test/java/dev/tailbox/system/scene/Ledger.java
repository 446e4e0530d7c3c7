package dev.tailbox.system.scene;

import static dev.tailbox.system.scene.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailbox.system.scene.Row.Fate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Makes the rows of one topic, and compares what arrives with what was written. Any thread may make rows. */
public final class Ledger {
    /** Padding that does not compress, so that a size limit means the same with and without compression. */
    private static final String NOISE = noise();

    private final Topic topic;
    private final List<Row> rows = new ArrayList<>();
    private final Map<String, Integer> newestOfKey = new HashMap<>();
    private final List<String> strangers = new ArrayList<>();
    private final List<Row> altered = new ArrayList<>();
    private final List<Row> late = new ArrayList<>();
    private long records;
    private long arrived;

    public Ledger(Topic topic) {
        this.topic = topic;
    }

    public String topic() {
        return topic.name();
    }

    /** Small rows, spread over ten keys. */
    public List<Row> rows(int count) {
        return rows(count, 200);
    }

    public List<Row> rows(int count, int bytes) {
        return IntStream.range(0, count)
                .mapToObj(i -> row("key-" + i % 10, bytes))
                .toList();
    }

    public Row row(String key) {
        return row(key, 200);
    }

    public Row row(String key, int bytes) {
        return add(
                key,
                number -> "{\"row\": %d, \"pad\": \"%s\"}"
                        .formatted(number, NOISE.substring(number % 999_983, number % 999_983 + bytes)));
    }

    public Row row(String key, String payload) {
        return add(key, number -> payload);
    }

    private synchronized Row add(String key, IntFunction<String> payload) {
        int number = rows.size();
        var row = new Row(topic(), number, key, () -> payload.apply(number));
        rows.add(row);
        return row;
    }

    /** No loss, No ghost, Exact and In order. */
    public void awaitDeliveredInOrder() {
        awaitDelivered();
        assertThat(first(late)).as("In order: rows that a later one overtook").isEmpty();
    }

    /** No loss, No ghost and Exact. It waits for as long as rows keep coming. */
    public void awaitDelivered() {
        var owed = new ArrayList<>(select(row -> row.fate == Fate.COMMITTED));
        owed.removeIf(row -> row.arrived);
        while (!owed.isEmpty()) {
            await("No loss: %d rows such as %s".formatted(owed.size(), owed.get(0)))
                    .until(() -> {
                        topic.read(this::enter);
                        return owed.removeIf(row -> row.arrived);
                    });
        }
        topic.readToEnd(this::enter);
        assertThat(first(strangers)).as("No ghost: records that nobody wrote").isEmpty();
        assertThat(first(select(row -> row.arrived && row.fate == Fate.ROLLED_BACK)))
                .as("No ghost: rolled-back rows")
                .isEmpty();
        assertThat(first(select(row -> row.arrived && row.fate == Fate.PARKED)))
                .as("In order: rows that should wait behind a parked one")
                .isEmpty();
        assertThat(first(altered)).as("Exact: rows with another key or value").isEmpty();
    }

    public long count(Fate fate) {
        return select(row -> row.fate == fate).size();
    }

    /** Deliveries after a row's first. */
    public long duplicates() {
        return records - arrived;
    }

    private synchronized void enter(ConsumerRecord<String, byte[]> record) {
        records++;
        String bizKey = String.valueOf(Topic.header(record, "biz_key"));
        String digits = bizKey.substring(bizKey.lastIndexOf(':') + 1);
        if (!bizKey.equals(topic() + ":" + digits) || Integer.parseInt(digits) >= rows.size()) {
            strangers.add(bizKey);
            return;
        }
        Row row = rows.get(Integer.parseInt(digits));
        if (!row.key.equals(record.key()) || !Arrays.equals(row.payload.get().getBytes(UTF_8), record.value())) {
            altered.add(row);
        }
        if (!row.arrived) {
            row.arrived = true;
            arrived++;
            if (newestOfKey.merge(row.key, row.number, Math::max) > row.number) {
                late.add(row);
            }
        }
    }

    private synchronized List<Row> select(Predicate<Row> wanted) {
        return rows.stream().filter(wanted).toList();
    }

    private static <T> List<T> first(List<T> offenders) {
        return offenders.subList(0, Math.min(10, offenders.size()));
    }

    private static String noise() {
        var bytes = new byte[4_000_000];
        new Random(1).nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }
}
