package dev.tailbox.system.scene;

import static dev.tailbox.system.scene.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailbox.stack.App;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import tools.jackson.databind.JsonNode;

/** A relay's process, and what an operator can see of it. */
public record Relay(App process) {
    /** The {@code binlog} component of health. */
    public JsonNode health() {
        return process.http().get("/actuator/health").json().at("/components/binlog");
    }

    public JsonNode detail(String name) {
        return health().path("details").path(name);
    }

    public boolean isActive() {
        return process.running() && detail("role").asString("").equals("active");
    }

    public void awaitStatus(String status) {
        await(status + " in " + process.log()).untilAsserted(() -> {
            JsonNode health = health();
            assertThat(health.path("status").asString()).as("%s", health).isEqualTo(status);
        });
    }

    public void awaitRole(String role) {
        await(role + " in " + process.log())
                .until(() -> detail("role").asString("").equals(role));
    }

    /** No silent stall: DOWN within 30 s, with a reason that has these words, while the probes stay UP. */
    public void awaitDownBecause(String words) {
        await("DOWN in " + process.log()).atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            var answer = process.http().get("/actuator/health");
            assertThat(answer.status()).as(answer.body()).isEqualTo(503);
            assertThat(answer.json().at("/components/binlog/details/reason").asString(""))
                    .containsPattern("(?i)" + words);
        });
        assertThat(process.http().get("/actuator/health/liveness").status()).isEqualTo(200);
        assertThat(process.http().get("/actuator/health/readiness").status()).isEqualTo(200);
    }

    /** The sum of a Prometheus series, over the lines that contain all the given labels. */
    public double metric(String series, String... labels) {
        return samples(series, labels).sum();
    }

    public DoubleStream samples(String series, String... labels) {
        return process.http()
                .get("/actuator/prometheus")
                .body()
                .lines()
                .filter(line -> line.startsWith(series + " ") || line.startsWith(series + "{"))
                .filter(line -> Arrays.stream(labels).allMatch(line::contains))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)));
    }

    public double catchUps() {
        return metric("tailbox_catchups_total");
    }

    public double terms() {
        return metric("tailbox_terms_total");
    }
}
