package example.greeter;

import dev.tailbox.inbox.InboxHandler;
import dev.tailbox.outbox.Outbox;
import dev.tailbox.outbox.OutboxMessage;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Both ends of one message, which are usually two services. */
@RestController
class Guests {
    private final JdbcClient jdbc;
    private final Outbox outbox;

    record Arrival(String name) {}

    Guests(JdbcClient jdbc, Outbox outbox) {
        this.jdbc = jdbc;
        this.outbox = outbox;
    }

    @PostMapping("/guests/{name}")
    @Transactional
    public void arrive(@PathVariable String name) {
        if (name.length() > 100) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "A name has at most 100 characters.");
        }
        jdbc.sql("INSERT INTO guest (name) VALUES (?) ON DUPLICATE KEY UPDATE name = name")
                .param(name)
                .update();
        outbox.append(OutboxMessage.of("guest-arrived", name, new Arrival(name)));
    }

    @InboxHandler(topic = "guest-arrived")
    public void greet(Arrival arrival) {
        jdbc.sql("UPDATE guest SET greetings = greetings + 1 WHERE name = ?")
                .param(arrival.name())
                .update();
    }
}
