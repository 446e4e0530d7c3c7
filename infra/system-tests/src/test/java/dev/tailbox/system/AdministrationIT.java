package dev.tailbox.system;

import dev.tailbox.system.scene.Ledger;
import dev.tailbox.system.scene.Outbox;
import dev.tailbox.system.scene.Relay;
import dev.tailbox.system.scene.Row;
import dev.tailbox.system.scene.Row.Fate;
import dev.tailbox.system.scene.Scene;
import dev.tailbox.system.scene.Writers;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What administrators and their tools do to a server. The sweep is off, so that it cannot cover for a missed row. */
class AdministrationIT {
    @AutoClose
    final Scene scene = new Scene();

    final Outbox outbox = scene.outbox;
    final Relay relay = scene.start(scene.relay().property("tailbox.relay.sweep-interval", "0"));
    Ledger ledger;

    @BeforeEach
    void stream() {
        ledger = scene.streamingLedger();
    }

    @Test
    void otherPeoplesStatementsDoNotStopDelivery() {
        for (String statement : List.of(
                "CREATE TABLE `1e3 ✓` (`select` INT, 1st INT, ünï JSON, INDEX ((CAST(ünï->'$.a' AS UNSIGNED ARRAY))))",
                "CREATE TABLE 2nd_place (g POINT SRID 4326 NOT NULL, h INT INVISIBLE) SECONDARY_ENGINE = NULL",
                "CREATE TABLE copied AS SELECT 1 AS n UNION VALUES ROW(2)",
                "ANALYZE TABLE copied UPDATE HISTOGRAM ON n WITH 4 BUCKETS",
                "ALTER TABLE copied /*!80016 ADD CHECK (n > 0) NOT ENFORCED */ /*!99999 for a later version */",
                "CREATE PROCEDURE p() l: BEGIN DECLARE EXIT HANDLER FOR 1062 RESIGNAL; DO 1; LEAVE l; END l",
                "CREATE EVENT e ON SCHEDULE EVERY '1:30' HOUR_MINUTE DISABLE DO DELETE FROM copied",
                "CREATE VIEW v AS SELECT * FROM JSON_TABLE('[]', '$[*]' COLUMNS (n FOR ORDINALITY)) AS j",
                "CREATE TABLESPACE spare AUTOEXTEND_SIZE = 4M",
                "CREATE USER auditor IDENTIFIED BY RANDOM PASSWORD FAILED_LOGIN_ATTEMPTS 3 ATTRIBUTE '{\"a\": 1}'",
                "DROP TABLE `1e3 ✓`, 2nd_place")) {
            scene.schema.execute(statement);
            outbox.commit(ledger.rows(5));
        }
        scene.mysql
                .schema("other")
                .execute(
                        "SET sql_mode = 'ANSI'",
                        "CREATE TABLE \"outbox_message\" (\"a\"\"b\" INT)",
                        "DROP DATABASE other");
        outbox.commit(ledger.rows(5));

        scene.awaitSettled(ledger);
    }

    @Test
    void maintenanceOfTheOutboxDoesNotStopDelivery() throws InterruptedException {
        try (var writers = Writers.steady(outbox, ledger)) {
            for (String statement : List.of(
                    "ALTER TABLE outbox_message ADD INDEX by_day ((LEFT(topic, 3)) DESC) INVISIBLE",
                    "OPTIMIZE TABLE outbox_message",
                    "ALTER TABLE outbox_message ADD size INT AS (LENGTH(payload)) VIRTUAL INVISIBLE FIRST",
                    "ALTER TABLE outbox_message DROP INDEX by_day, DROP size, ALGORITHM = COPY")) {
                scene.schema.execute(statement);
                writers.awaitMore(50);
            }
        }

        scene.awaitSettled(ledger);
    }

    @Test
    void noLossWhenTruncateHandsOutTheSameIdsAgain() throws Throwable {
        scene.whileTheRelayIsAway(() -> {
            scene.schema.execute("TRUNCATE outbox_message");
            List<Row> discarded = ledger.rows(100);
            outbox.commit(discarded);
            scene.schema.execute("TRUNCATE outbox_message");
            Fate.OPEN.befalls(discarded);
            outbox.commit(ledger.rows(100));
        });
        scene.awaitSettled(ledger);

        scene.schema.execute("TRUNCATE outbox_message");
        outbox.commit(ledger.rows(100));
        scene.awaitSettled(ledger);
    }

    @Test
    void noLossWhenAnOnlineSchemaChangeSwapsTheTable() {
        scene.schema.execute("CREATE TABLE _outbox_message_gho LIKE outbox_message");
        var copy = new Outbox(scene.schema, "_outbox_message_gho").alter("ADD shard INT AFTER id");
        // Rows that the binlog has only ever shown under the copy's name.
        copy.commit(ledger.rows(100));

        scene.schema.execute(
                "RENAME TABLE outbox_message TO _outbox_message_del, _outbox_message_gho TO outbox_message",
                "DROP TABLE _outbox_message_del");
        outbox.commit(ledger.rows(100));

        scene.awaitSettled(ledger);
    }

    @Test
    void aDroppedOutboxIsReportedAndAwaited() {
        scene.schema.execute("DROP TABLE outbox_message");
        relay.awaitDownBecause("outbox_message");

        outbox.create().commit(ledger.rows(50));

        scene.awaitSettled(ledger);
    }

    @Test
    void noLossWhenTransactionsAreCompressed() {
        outbox.commit(ledger.rows(20), "SET binlog_transaction_compression = ON");
        outbox.commit(ledger.rows(20));
        outbox.commit(ledger.rows(5_000), "SET binlog_transaction_compression = ON");
        scene.awaitSettled(ledger);

        scene.schema.execute("SET GLOBAL binlog_transaction_compression = ON");
        try {
            // So that the relay's own session compresses its heartbeats too.
            scene.proxy.cut();
            outbox.commit(ledger.rows(100));
            scene.awaitSettled(ledger);
            relay.awaitStatus("UP");
        } finally {
            scene.schema.execute("SET GLOBAL binlog_transaction_compression = OFF");
        }
    }

    @Test
    void aReadOnlyPrimaryIsReportedAndAwaited() {
        scene.schema.execute("SET GLOBAL read_only = ON");
        try {
            // Root may still write, as a replication thread would.
            outbox.commit(ledger.rows(50));
            relay.awaitDownBecause("read.only");
        } finally {
            scene.schema.execute("SET GLOBAL read_only = OFF");
        }

        scene.awaitSettled(ledger);
        relay.awaitStatus("UP");
    }

    @Test
    void aRevokedGrantIsReportedAndAwaited() {
        scene.schema.execute("REVOKE REPLICATION SLAVE ON *.* FROM relay");
        try {
            scene.proxy.cut();
            outbox.commit(ledger.rows(50));
            relay.awaitDownBecause("GRANT REPLICATION SLAVE");
        } finally {
            scene.schema.execute("GRANT REPLICATION SLAVE ON *.* TO relay");
        }

        scene.awaitSettled(ledger);
    }

    @Test
    void noLossWhenTheBinlogSessionIsKilled() throws InterruptedException {
        try (var writers = Writers.steady(outbox, ledger)) {
            List<Long> readers = scene.binlog.readers();
            scene.schema.execute(
                    "KILL " + readers.stream().mapToLong(id -> id).max().orElseThrow());
            writers.awaitMore(200);
        }

        scene.awaitSettled(ledger);
    }
}
