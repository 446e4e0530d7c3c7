package dev.tailbox.outbox;

import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;

/** Creates the outbox table. Its Flyway is no bean and has a history of its own, so the host's never notices it. */
final class OutboxMigration {

    private OutboxMigration() {}

    static void run(DataSource dataSource) {
        var flyway = Flyway.configure(OutboxMigration.class.getClassLoader())
                .dataSource(dataSource)
                .locations("classpath:tailbox/outbox/migration")
                .failOnMissingLocations(true)
                .table("tailbox_outbox_history")
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .load();
        // Flyway decides to baseline before it takes its lock, and fails if another instance has just begun the
        // history.
        new RetryTemplate(RetryPolicy.withMaxRetries(2)).invoke(flyway::migrate);
    }
}
