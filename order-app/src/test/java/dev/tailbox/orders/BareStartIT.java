package dev.tailbox.orders;

import static dev.tailbox.orders.RunningOrderApp.assertProblem;
import static dev.tailbox.orders.RunningOrderApp.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tailbox.stack.Http;
import dev.tailbox.stack.MySql;
import dev.tailbox.stack.Schema;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.security.autoconfigure.SecurityProperties;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/** On an empty schema, and with no operator's password. */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = "spring.datasource.hikari.connection-timeout=2000")
@ExtendWith(OutputCaptureExtension.class)
class BareStartIT {
    private static final Schema LOGIN =
            MySql.shared().createUser("bare", MySql.shared().createSchema("bare"));

    @LocalServerPort
    int port;

    @DynamicPropertySource
    static void database(DynamicPropertyRegistry properties) {
        LOGIN.springProperties().forEach((name, value) -> properties.add(name, () -> value));
    }

    @Test
    void theFeedStaysClosedAndOrderingStaysOpen(@Autowired SecurityProperties security, CapturedOutput log) {
        var http = Http.to(port);
        String generated = security.getUser().getPassword();

        assertProblem(http.login("user", generated).get("/api/v1/orders"), 401, "login-required");
        assertProblem(http.login("user", "").get("/api/v1/orders"), 401, "login-required");
        assertThat(log).contains("spring.security.user.password is not set").doesNotContain(generated);
        assertThat(order(http, 1, "free-lunch").status()).isEqualTo(201);
    }

    @Test
    void aLostDatabaseIsAProblemThatPassesWithNoRestart() {
        var http = Http.to(port).header("Idempotency-Key", "outage");
        var root = MySql.shared().root();
        root.execute("ALTER USER bare ACCOUNT LOCK");
        try {
            root.jdbc()
                    .sql("SELECT id FROM information_schema.processlist WHERE user = 'bare'")
                    .query(Long.class)
                    .list()
                    .forEach(id -> root.execute("KILL " + id));

            assertProblem(order(http, 2, "free-lunch"), 503, "database-unavailable");
        } finally {
            root.execute("ALTER USER bare ACCOUNT UNLOCK");
        }

        await().atMost(Duration.ofSeconds(30))
                .until(() -> order(http, 2, "free-lunch").status() == 201);
    }
}
