package dev.tailbox.relay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailbox.stack.Kafka;
import dev.tailbox.stack.Schema;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** The poller that a team has before Tailbox. It holds its rows' locks while it sends them. */
final class Poller implements AutoCloseable {
    final AtomicInteger sent = new AtomicInteger();
    private final KafkaProducer<String, String> producer =
            new KafkaProducer<>(Kafka.shared().clientSettings(), new StringSerializer(), new StringSerializer());
    private final Connection connection;
    private final JdbcClient jdbc;

    record Row(long id, String bizKey, String topic, String payload) {}

    Poller(Schema schema) throws SQLException {
        connection = schema.connect();
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        jdbc = JdbcClient.create(new SingleConnectionDataSource(connection, true));
    }

    void poll() {
        jdbc.sql("BEGIN").update();
        var rows = jdbc.sql("""
                        SELECT id, biz_key, topic, payload FROM outbox_message
                        WHERE status = 0 AND next_retry_at <= NOW() ORDER BY id LIMIT 50 FOR UPDATE SKIP LOCKED""").query(Row.class).list();
        var acknowledgements =
                rows.stream().map(row -> producer.send(recordOf(row))).toList();
        producer.flush();
        for (int i = 0; i < rows.size(); i++) {
            assertThat(acknowledgements.get(i)).succeedsWithin(Shop.PATIENCE);
            jdbc.sql("UPDATE outbox_message SET status = 1 WHERE id = ?")
                    .param(rows.get(i).id())
                    .update();
        }
        jdbc.sql("COMMIT").update();
        sent.addAndGet(rows.size());
    }

    private static ProducerRecord<String, String> recordOf(Row row) {
        var record = new ProducerRecord<>(row.topic(), row.bizKey(), row.payload());
        record.headers().add("biz_key", row.bizKey().getBytes(UTF_8));
        return record;
    }

    @Override
    public void close() throws SQLException {
        producer.close();
        connection.close();
    }
}
