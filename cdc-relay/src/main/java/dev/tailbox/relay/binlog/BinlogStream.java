package dev.tailbox.relay.binlog;

import dev.tailbox.relay.flow.Ending;
import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.flow.Window;
import dev.tailbox.relay.metrics.Meters;
import dev.tailbox.relay.mysql.ServerClock;
import io.debezium.embedded.Connect;
import io.debezium.engine.DebeziumEngine;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One term's run of the embedded engine. It does not retry: any failure ends the term. */
public final class BinlogStream implements AutoCloseable {
    /** The engine makes its task by reflection and gives it only text, so the task finds its stream here. */
    private static final Map<String, BinlogStream> BY_OWNER = new ConcurrentHashMap<>();

    private final Capture capture;
    private final HandOff handOff;
    private final Transactions transactions;
    private final BufferedClient client;

    /** {@code onHiddenRows} is told when a writer's statement may have put rows in an outbox that the binlog lacks */
    public BinlogStream(
            Capture capture, Window window, Ending ending, ServerClock clock, Meters meters, Runnable onHiddenRows) {
        this.capture = capture;
        handOff = new HandOff(window, ending, clock);
        transactions = new Transactions(capture, handOff, meters, onHiddenRows);
        client = new BufferedClient(capture, handOff);
    }

    static BinlogStream of(String owner) {
        BinlogStream stream = BY_OWNER.get(owner);
        if (stream == null) {
            throw new IllegalStateException("The term ended before its engine had started");
        }
        return stream;
    }

    public void start() {
        BY_OWNER.put(capture.owner(), this);
        handOff.heard();
        var thread = new Thread(this::runEngine, "tailbox-engine");
        thread.setDaemon(true);
        thread.start();
    }

    private void runEngine() {
        try {
            DebeziumEngine.create(Connect.class)
                    .using(EngineProperties.of(capture))
                    .using(getClass().getClassLoader())
                    // Rows go straight from the binlog thread into the window, not through the engine's queue.
                    .notifying((records, committer) -> committer.markBatchFinished())
                    .using((DebeziumEngine.CompletionCallback)
                            (success, message, error) -> stopped(error == null ? message : Reason.describe(error)))
                    .build()
                    .run();
        } catch (RuntimeException e) {
            stopped(Reason.describe(e));
        }
    }

    private void stopped(String why) {
        handOff.stop(Reason.binlogFailed("Cannot read the binlog of %s: %s.".formatted(capture.endpoint(), why)));
    }

    /** How long the binlog has sent nothing although the relay was ready to read. */
    public Duration silence() {
        return handOff.silence();
    }

    /** How old the newest transaction was when it was read. */
    public Duration delay() {
        return handOff.delay();
    }

    /** The number of this term's newest heartbeat that has come back. */
    public long returnedBeat() {
        return handOff.returnedBeat();
    }

    Capture capture() {
        return capture;
    }

    HandOff handOff() {
        return handOff;
    }

    Transactions transactions() {
        return transactions;
    }

    BufferedClient client() {
        return client;
    }

    /** Returns at once. The task sees the stop and takes the engine down, which may not be closed while it starts. */
    @Override
    public void close() {
        BY_OWNER.remove(capture.owner());
        handOff.close();
        client.dropSocket();
    }
}
