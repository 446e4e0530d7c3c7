package dev.tailbox.stack;

import static dev.tailbox.stack.StackException.attempt;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.awaitility.Awaitility;
import org.springframework.util.function.SingletonSupplier;

/** A Kafka cluster in KRaft mode. The caller's classpath needs {@code kafka-clients}. */
public final class Kafka implements AutoCloseable {
    private static final SingletonSupplier<Kafka> SHARED =
            SingletonSupplier.of(() -> builder().start());

    private final List<Broker> brokers;
    private final Map<String, String> adminLogin;
    private final Admin admin;

    Kafka(List<Broker> brokers, Map<String, String> adminLogin) {
        this.brokers = brokers;
        this.adminLogin = adminLogin;
        start();
        admin = Admin.create(clientSettings());
    }

    /** One broker for the whole JVM, started at the first call. Take topics of your own, and never stop it. */
    public static Kafka shared() {
        return SHARED.obtain();
    }

    /** For a cluster of your own. */
    public static KafkaBuilder builder() {
        return new KafkaBuilder();
    }

    /** The value for {@code bootstrap.servers}. */
    public String address() {
        return brokers.stream().map(Broker::address).collect(joining(","));
    }

    /** A new map with what a client needs to connect, with all rights. */
    public Map<String, Object> clientSettings() {
        var settings = new HashMap<String, Object>(adminLogin);
        settings.put("bootstrap.servers", address());
        return settings;
    }

    /** {@code spring.kafka.bootstrap-servers}. */
    public Map<String, String> springProperties() {
        return Map.of("spring.kafka.bootstrap-servers", address());
    }

    /** The {@code spring.kafka.*} settings of one of the users of {@link KafkaBuilder#sasl}. */
    public Map<String, String> springProperties(String user) {
        var properties = new HashMap<>(springProperties());
        KafkaBuilder.login(user).forEach((name, value) -> properties.put("spring.kafka.properties." + name, value));
        return properties;
    }

    /** A client with all rights, which the cluster closes. */
    public Admin admin() {
        return admin;
    }

    /** With three partitions. */
    public void createTopic(String name) {
        createTopic(name, 3, Map.of());
    }

    /** With a replica on every broker. Returns when each partition's leader serves it. */
    public void createTopic(String name, int partitions, Map<String, String> settings) {
        var topic = new NewTopic(name, partitions, (short) brokers.size()).configs(settings);
        attempt(
                "create the topic " + name,
                () -> admin.createTopics(List.of(topic)).all().get());
        Map<TopicPartition, OffsetSpec> ends = IntStream.range(0, partitions)
                .boxed()
                .collect(Collectors.toMap(number -> new TopicPartition(name, number), number -> OffsetSpec.latest()));
        Awaitility.await("the leaders of " + name)
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> admin.listOffsets(ends).all().get().size() == partitions);
    }

    /** Lets a user of {@link KafkaBuilder#sasl} do anything with a topic. */
    public void allow(String user, String topic) {
        var acl = new AclBinding(
                new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
                new AccessControlEntry("User:" + user, "*", AclOperation.ALL, AclPermissionType.ALLOW));
        attempt("create " + acl, () -> admin.createAcls(List.of(acl)).all().get());
    }

    public Broker leaderOf(String topic, int partition) {
        TopicPartitionInfo info = attempt(
                "describe the topic " + topic,
                () -> Objects.requireNonNull(admin.describeTopics(List.of(topic))
                                .allTopicNames()
                                .get()
                                .get(topic))
                        .partitions()
                        .get(partition));
        return brokers.stream()
                .filter(broker -> broker.port() == info.leader().port())
                .findFirst()
                .orElseThrow();
    }

    public List<Broker> brokers() {
        return brokers;
    }

    /** Starts the brokers that are not running, and waits until all answer. */
    public void start() {
        brokers.forEach(Broker::launch);
        brokers.forEach(Broker::awaitStart);
    }

    public void stop() {
        brokers.forEach(Broker::stop);
    }

    public void kill() {
        brokers.forEach(Broker::kill);
    }

    public void freeze() {
        brokers.forEach(Broker::freeze);
    }

    public void thaw() {
        brokers.forEach(Broker::thaw);
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
        brokers.forEach(Broker::close);
    }
}
