package dev.tailbox.relay.doctor;

import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.mysql.Migrations;
import dev.tailbox.relay.mysql.ServerChecks;
import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.mysql.Sessions;
import dev.tailbox.relay.outbox.Outboxes;
import dev.tailbox.relay.publish.KafkaClients;
import dev.tailbox.relay.settings.RelaySettings;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.dao.DataAccessException;

/** The relay's start-up checks, then the binlog's retention, the backlog, and Kafka with the topics that rows name. */
public final class Doctor {
    private static final Duration LEAST_RETENTION = Duration.ofDays(1);

    private final Sessions sessions;
    private final Migrations migrations;
    private final KafkaClients kafka;
    private final RelaySettings settings;

    Doctor(Sessions sessions, Migrations migrations, KafkaClients kafka, RelaySettings settings) {
        this.sessions = sessions;
        this.migrations = migrations;
        this.kafka = kafka;
        this.settings = settings;
    }

    public void examine(Findings findings) {
        var topics = new TreeSet<String>();
        settings.outboxes().values().forEach(outbox -> {
            topics.addAll(outbox.topics());
            if (outbox.topic() != null) {
                topics.add(outbox.topic());
            }
        });
        try (Session session = sessions.open()) {
            mysql(session, findings, topics);
        } catch (SQLException | DataAccessException e) {
            findings.problem("Cannot use MySQL at %s: %s.".formatted(sessions.address(), Reason.describe(e)));
        }
        new KafkaCheck(kafka, findings).examine(topics);
    }

    private void mysql(Session session, Findings findings, Set<String> topics) throws SQLException {
        Outboxes outboxes = Outboxes.inspect(session, settings);
        List<String> problems = ServerChecks.problems(session, session.endpoint(), outboxes.schemas());
        problems.forEach(findings::problem);
        if (problems.isEmpty()) {
            findings.ok(
                    "MySQL at %s writes a binlog that %s may read.".formatted(sessions.address(), session.account()));
        }
        ServerChecks.warnings(session, session.endpoint()).forEach(findings::warning);
        retention(session, findings);
        outboxes.problems().forEach(findings::problem);
        outboxes.usable().forEach(table -> topics.addAll(new BacklogCheck(session, table, findings).examine()));
        if (!session.schema().isEmpty()) {
            topics.addAll(new OwnTablesCheck(session, findings).examine(migrations.areApplied(session)));
        }
    }

    private static void retention(Session session, Findings findings) {
        // MySQL 8.0 falls back on the older variable, which later versions lack.
        long seconds = session
                .sql("""
                        SHOW GLOBAL VARIABLES WHERE value <> '0'
                          AND variable_name IN ('binlog_expire_logs_seconds', 'expire_logs_days')""")
                .query((row, number) -> row.getLong(2) * (row.getString(1).endsWith("days") ? 86_400 : 1))
                .list()
                .stream()
                .findFirst()
                .orElse(0L);
        if (seconds == 0) {
            findings.ok("MySQL never expires its binlog.");
        } else if (seconds >= LEAST_RETENTION.toSeconds()) {
            findings.ok("MySQL keeps its binlog for %d hours.".formatted(seconds / 3_600));
        } else {
            findings.warning(("MySQL keeps its binlog for only %d s. After a longer outage the relay loses nothing, but"
                            + " sends the waiting rows in id order. Run SET PERSIST binlog_expire_logs_seconds = 259200.")
                    .formatted(seconds));
        }
    }
}
