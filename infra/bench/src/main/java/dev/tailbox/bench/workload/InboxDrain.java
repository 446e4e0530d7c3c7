package dev.tailbox.bench.workload;

import static dev.tailbox.stack.StackException.attempt;

import dev.tailbox.bench.peer.InboxConsumer;
import dev.tailbox.bench.report.Measure;
import dev.tailbox.bench.report.Scene;
import dev.tailbox.bench.report.Targets;
import dev.tailbox.bench.rig.Jvm;
import dev.tailbox.bench.rig.Outbox;
import dev.tailbox.bench.rig.Rig;
import dev.tailbox.bench.rig.Rows;
import dev.tailbox.bench.rig.Usage;
import dev.tailbox.stack.Schema;
import dev.tailbox.stack.StackException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** A topic's backlog through the inbox, with a transaction for each poll and with one for each message. */
record InboxDrain(Run run, int messages) {

    void measure() {
        try (var outbox = new Outbox(run.rig(), "inbox", Plan.PAYLOAD_BYTES)) {
            WarmUp.send(run.rig(), outbox.rows(), messages, 256 * 1024);
            run.alternate("inbox", List.of("batched", "single"), (mode, folder) -> {
                boolean batch = mode.equals("batched");
                run.record(
                        Scene.INBOX,
                        batch ? Targets.INBOX_BATCHED : Targets.INBOX_SINGLE,
                        turn(outbox.rows(), batch, folder));
            });
        }
    }

    private Map<Measure, Double> turn(Rows rows, boolean batch, Path folder) {
        Rig rig = run.rig();
        Schema schema = rig.mysql().createSchema("consumer");
        schema.execute("""
                CREATE TABLE effect (seq BIGINT AUTO_INCREMENT PRIMARY KEY, biz_key VARCHAR(128) NOT NULL,
                  note TEXT NOT NULL, applied_at DATETIME(6) NOT NULL DEFAULT NOW(6))""");
        var environment = new HashMap<>(rig.springEnvironment(
                schema,
                Map.of(
                        "bench.topic", rows.topic(),
                        "tailbox.inbox.batch", Boolean.toString(batch),
                        "spring.application.name", schema.name(),
                        "spring.flyway.enabled", "false",
                        "spring.datasource.hikari.transaction-isolation", "TRANSACTION_READ_COMMITTED")));
        environment.put("CLASSPATH", Jvm.classpath("infra/bench"));
        Callable<Long> applied = () -> rig.jdbc()
                .sql("SELECT COALESCE(MAX(seq), 0) FROM %s.effect".formatted(schema.name()))
                .query(Long.class)
                .single();
        rig.settle();
        try (var jvm = new Jvm(folder, run.plan().flags(), List.of(InboxConsumer.class.getName()), environment)) {
            jvm.awaitCount("the first effect", 1, applied);
            Usage start = rig.usage(jvm);
            int left = (int) Math.max(1, messages - attempt("count the effects", applied));
            jvm.awaitCount("the effects", messages, applied);
            Map<Measure, Double> figures = Run.costs(rig.usage(jvm).since(start), left, jvm);
            figures.remove(Measure.STATEMENTS);
            figures.put(Measure.RATE, checkedRate(schema));
            return figures;
        } finally {
            schema.execute("DROP DATABASE " + schema.name());
        }
    }

    private double checkedRate(Schema schema) {
        return schema.jdbc()
                .sql("""
                SELECT COUNT(*), COUNT(DISTINCT biz_key), TIMESTAMPDIFF(MICROSECOND, MIN(applied_at), MAX(applied_at))
                FROM effect""")
                .query((row, number) -> {
                    if (row.getInt(1) != messages || row.getInt(2) != messages) {
                        throw new StackException("%d messages left %d effects, of %d keys."
                                .formatted(messages, row.getInt(1), row.getInt(2)));
                    }
                    return messages * 1e6 / row.getLong(3);
                })
                .single();
    }
}
