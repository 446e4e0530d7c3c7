package dev.tailbox.bench.peer;

import dev.tailbox.inbox.InboxHandler;
import dev.tailbox.inbox.InboxMessage;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A service on the inbox starter whose handler inserts one row for each message. */
@EnableAutoConfiguration
public class InboxConsumer {
    private final JdbcClient jdbc;

    InboxConsumer(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public static void main(String[] arguments) {
        SpringApplication.run(InboxConsumer.class, arguments);
    }

    @InboxHandler(topic = "${bench.topic}")
    void apply(Note payload, InboxMessage message) {
        jdbc.sql("INSERT INTO effect (biz_key, note) VALUES (?, ?)")
                .params(message.bizKey(), payload.note())
                .update();
    }

    record Note(String note) {}
}
