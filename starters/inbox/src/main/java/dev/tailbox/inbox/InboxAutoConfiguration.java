package dev.tailbox.inbox;

import dev.tailbox.inbox.internal.InboxSettings;
import dev.tailbox.inbox.internal.InboxTables;
import dev.tailbox.inbox.internal.handler.Handlers;
import dev.tailbox.inbox.internal.health.Backlog;
import dev.tailbox.inbox.internal.health.InboxHealth;
import dev.tailbox.inbox.internal.health.Topics;
import dev.tailbox.inbox.internal.health.Upkeep;
import dev.tailbox.inbox.internal.held.BlockedKeys;
import dev.tailbox.inbox.internal.held.HeldMessages;
import dev.tailbox.inbox.internal.held.Retries;
import dev.tailbox.inbox.internal.listen.Intake;
import dev.tailbox.inbox.internal.listen.KafkaSettings;
import dev.tailbox.inbox.internal.listen.Listeners;
import dev.tailbox.inbox.internal.once.ConsumeRecords;
import dev.tailbox.inbox.internal.once.InboxMeters;
import dev.tailbox.inbox.internal.once.Once;
import dev.tailbox.inbox.internal.once.Pulse;
import dev.tailbox.inbox.internal.once.RedisPrefilter;
import dev.tailbox.inbox.internal.operator.DeadLetterRoutes;
import dev.tailbox.inbox.internal.operator.DeadLetters;
import dev.tailbox.inbox.internal.operator.InboxRoutes;
import dev.tailbox.inbox.internal.operator.Lookup;
import dev.tailbox.internal.database.Database;
import dev.tailbox.internal.operator.OperatorAutoConfiguration;
import dev.tailbox.operator.OperatorRoutes;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** Runs the application's {@link InboxHandler} methods. */
@AutoConfiguration(after = OperatorAutoConfiguration.class)
@EnableConfigurationProperties(InboxSettings.class)
@Import({
    Database.class,
    InboxTables.class,
    Handlers.class,
    ConsumeRecords.class,
    InboxMeters.class,
    Pulse.class,
    Once.class,
    BlockedKeys.class,
    HeldMessages.class,
    Retries.class,
    Intake.class,
    KafkaSettings.class,
    Listeners.class,
    Backlog.class,
    Topics.class,
    Upkeep.class
})
public class InboxAutoConfiguration {

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    static class WithHealth {

        @Bean
        InboxHealth inboxHealthIndicator(Listeners listeners, Pulse pulse, Backlog backlog, Topics topics) {
            return new InboxHealth(listeners, pulse, backlog, topics);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnBean(name = OperatorRoutes.LOGIN_BEAN)
    @Import({DeadLetters.class, DeadLetterRoutes.class, Lookup.class, InboxRoutes.class})
    static class WithRoutes {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(RedisConnectionFactory.class)
    @ConditionalOnBooleanProperty("tailbox.inbox.prefilter.enabled")
    @Import(RedisPrefilter.class)
    static class WithRedis {}
}
