package dev.tailbox.relay.publish;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** What Kafka says of itself and of some topics, asked with the producer's login. Asking creates no topic. */
public record KafkaSurvey(int brokers, Map<String, Topic> topics) {
    private static final int TIMEOUT_MILLIS = 5_000;

    /** What would become of a row for the topic. */
    public enum Topic {
        WRITABLE,
        CREATED_ON_USE,
        MISSING,
        FORBIDDEN,
        LEADERLESS
    }

    /** Throws {@link CompletionException} if Kafka cannot be asked. */
    public static KafkaSurvey of(KafkaClients clients, List<String> names) {
        Admin admin;
        try {
            admin = clients.admin();
        } catch (KafkaException e) {
            throw new CompletionException(e);
        }
        try {
            Collection<Node> nodes = await(admin.describeCluster(new DescribeClusterOptions().timeoutMs(TIMEOUT_MILLIS))
                    .nodes());
            Topic absent = nodes.stream().limit(1).anyMatch(node -> createsTopics(admin, node))
                    ? Topic.CREATED_ON_USE
                    : Topic.MISSING;
            var options = new DescribeTopicsOptions()
                    .includeAuthorizedOperations(true)
                    .timeoutMs(TIMEOUT_MILLIS);
            var topics = new TreeMap<String, Topic>();
            admin.describeTopics(names, options)
                    .topicNameValues()
                    .forEach((name, answer) -> topics.put(name, stateOf(answer, absent)));
            return new KafkaSurvey(nodes.size(), topics);
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private static Topic stateOf(KafkaFuture<TopicDescription> answer, Topic absent) {
        try {
            TopicDescription topic = await(answer);
            // Some services that speak Kafka's protocol do not tell.
            Set<AclOperation> allowed = topic.authorizedOperations();
            if (allowed != null && !allowed.isEmpty() && !allowed.contains(AclOperation.WRITE)) {
                return Topic.FORBIDDEN;
            }
            return topic.partitions().stream()
                            .anyMatch(part ->
                                    part.leader() == null || part.leader().isEmpty())
                    ? Topic.LEADERLESS
                    : Topic.WRITABLE;
        } catch (CompletionException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return absent;
            }
            if (e.getCause() instanceof TopicAuthorizationException) {
                return Topic.FORBIDDEN;
            }
            throw e;
        }
    }

    /** False also where the login may not read the broker's settings. */
    private static boolean createsTopics(Admin admin, Node node) {
        var broker = new ConfigResource(ConfigResource.Type.BROKER, node.idString());
        try {
            return await(admin.describeConfigs(List.of(broker), new DescribeConfigsOptions().timeoutMs(TIMEOUT_MILLIS))
                            .all())
                    .values()
                    .stream()
                    .flatMap(config -> config.entries().stream())
                    .filter(entry -> entry.name().equals("auto.create.topics.enable"))
                    .map(ConfigEntry::value)
                    .anyMatch(Boolean::parseBoolean);
        } catch (CompletionException e) {
            return false;
        }
    }

    private static <T> T await(KafkaFuture<T> future) {
        return future.toCompletionStage().toCompletableFuture().join();
    }
}
