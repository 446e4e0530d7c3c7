package dev.tailbox.system.scene;

import static dev.tailbox.system.scene.Patience.await;

import dev.tailbox.stack.App;
import dev.tailbox.stack.Home;
import dev.tailbox.stack.Kafka;
import dev.tailbox.stack.MySql;
import dev.tailbox.stack.Proxy;
import dev.tailbox.stack.Schema;
import dev.tailbox.stack.Shop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.function.Executable;

/**
 * A MySQL server with an outbox, a proxy in front of it for the relays, and Kafka. The server is the scene's own,
 * which costs less than having every relay read every other scene's binlog.
 */
public final class Scene implements AutoCloseable {
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    public final MySql mysql;
    public final Kafka kafka;
    public final Proxy proxy;
    public final Schema schema;
    public final Outbox outbox;
    public final Binlog binlog;

    private final Deque<AutoCloseable> newestFirst = new ArrayDeque<>();
    private final Map<String, String> relaySettings = new HashMap<>();

    public Scene() {
        this(MySql.builder(), Kafka.shared());
    }

    public Scene(MySql.Builder server, Kafka kafka) {
        this.kafka = kafka;
        mysql = own(server.start());
        proxy = own(Proxy.to(mysql.port()));
        binlog = new Binlog(mysql);
        schema = mysql.schema("shop");
        outbox = new Outbox(schema, "outbox_message").create();
        relaySettings.putAll(
                mysql.createRelayUser("relay", schema).via(proxy.port()).springProperties());
        relaySettings.putAll(kafka.springProperties());
    }

    /** Closes the part with the scene. */
    public <T extends AutoCloseable> T own(T part) {
        newestFirst.push(part);
        return part;
    }

    /** With nothing but the connection settings and a small heap, which must be enough for anything. */
    public App.Builder relayWithDefaults() {
        String test = StackWalker.getInstance()
                .walk(frames -> frames.map(frame -> frame.getFileName().replace(".java", ""))
                        .filter(file -> file.endsWith("IT"))
                        .findFirst()
                        .orElseThrow());
        return App.of(Shop.RELAY)
                .properties(relaySettings)
                .jvmOptions("-Xmx256m", "-XX:+ExitOnOutOfMemoryError")
                .home(Home.temporary(test + "-relay"));
    }

    /** With a shorter lease, so that a restart does not wait long for the old one to expire. */
    public App.Builder relay() {
        return relayWithDefaults().property("tailbox.relay.lease", "5s");
    }

    public Relay start(App.Builder relay) {
        App process = own(relay.build());
        process.start();
        return new Relay(process);
    }

    public static String topicName() {
        return "topic-" + NUMBERS.incrementAndGet();
    }

    /** A new topic. */
    public Topic topic() {
        String name = topicName();
        kafka.createTopic(name);
        return topic(name);
    }

    /** A topic that may not exist yet. */
    public Topic topic(String name) {
        return own(new Topic(kafka, name));
    }

    /** A new ledger whose first rows have gone the whole way twice: the relay is past any catch-up, and streaming. */
    public Ledger streamingLedger() {
        var ledger = new Ledger(topic());
        for (int round = 0; round < 2; round++) {
            outbox.commit(ledger.rows(10));
            awaitSettled(ledger);
        }
        await("a saved position").until(() -> schema.count("tailbox_position") > 0);
        return ledger;
    }

    public void awaitPositionSavedIn(String binlogFile) {
        await("a saved position in " + binlogFile)
                .until(() -> schema.count("tailbox_position WHERE binlog_file = '%s'".formatted(binlogFile)) > 0);
    }

    /** Everything has arrived in order, and has left the outbox. */
    public void awaitSettled(Ledger ledger) {
        ledger.awaitDeliveredInOrder();
        outbox.awaitEmpty();
        // Again, for what a slow cleanup may have let through in the meantime.
        ledger.awaitDeliveredInOrder();
    }

    /** Keeps the relays from MySQL for a while, which ends a term at less cost than a new JVM. */
    public void whileTheRelayIsAway(Executable events) throws Throwable {
        proxy.refuse();
        try {
            events.execute();
        } finally {
            proxy.retarget(mysql.port());
        }
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable part : newestFirst) {
            part.close();
        }
    }
}
