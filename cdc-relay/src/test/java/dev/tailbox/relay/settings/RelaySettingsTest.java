package dev.tailbox.relay.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class RelaySettingsTest {
    private final ApplicationContextRunner runner = new ApplicationContextRunner().withUserConfiguration(Bound.class);

    @EnableConfigurationProperties(RelaySettings.class)
    static class Bound {}

    @Test
    void withoutSettingsThereIsOneOutbox() {
        runner.run(context -> assertThat(
                        context.getBean(RelaySettings.class).outboxes().values())
                .containsExactly(OutboxSettings.DEFAULT));
    }

    @Test
    void settingsAreReadAsPeopleTypeThem() {
        runner.withPropertyValues(
                        "tailbox.relay.sweepInterval=0",
                        "tailbox.relay.outboxes.a.after-delivery=Archive",
                        "tailbox.relay.outboxes.a.topics=b , a,,b")
                .run(context -> {
                    RelaySettings settings = context.getBean(RelaySettings.class);
                    assertThat(settings.sweepInterval()).isEqualTo(Duration.ZERO);
                    assertThat(settings.outboxes().get("a").afterDelivery()).isEqualTo(AfterDelivery.ARCHIVE);
                    assertThat(settings.outboxes().get("a").topics()).containsExactly("a", "b");
                });
    }

    @ParameterizedTest
    @CsvSource({
        "tailbox.relay.sweep-interval=300, sweep-interval is 300 ms",
        "tailbox.relay.lease=1s, Give at least 2s",
        "tailbox.relay.max-in-flight=16, Give at least 1MB",
        "tailbox.relay.sweep-intervall=1m, tailbox.relay.sweep-intervall",
        "tailbox.relay.outboxes.a.columns.key=k, tailbox.relay.outboxes.a.columns.key"
    })
    void aBadSettingIsNamed(String setting, String message) {
        runner.withPropertyValues(setting)
                .run(context -> assertThat(context).getFailure().rootCause().hasMessageContaining(message));
    }
}
