package dev.tailbox.relay.operator;

import static java.util.Objects.requireNonNullElse;

import dev.tailbox.relay.operator.ParkedChanges.Outcome;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.Principal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Lists, shows, retries, redirects and discards parked rows. */
@RestController
@RequestMapping("/api/v1/parked")
class ParkedRoutes {
    private static final String ACTION = "{action:retry|redirect|discard}";

    private final Database database;
    private final ParkedList parked;
    private final ParkedChanges changes;
    private final Downloads downloads;

    record Order(
            @Nullable List<@Nullable Long> ids,
            @Nullable String topic,
            @Nullable String note) {}

    ParkedRoutes(Database database, ParkedList parked, ParkedChanges changes, Downloads downloads) {
        this.database = database;
        this.parked = parked;
        this.changes = changes;
        this.downloads = downloads;
    }

    @GetMapping
    Page<ParkedList.Parked> list(
            @RequestParam(defaultValue = "") String outbox,
            @RequestParam(defaultValue = "") String topic,
            @RequestParam(defaultValue = "") String bizKey,
            @RequestParam(defaultValue = "0") long cursor,
            @RequestParam(defaultValue = "50") int limit) {
        var filter = new ParkedList.Filter(outbox, topic, bizKey);
        return Page.of(
                limit,
                most -> database.read(session -> parked.after(session, filter, cursor, most)),
                ParkedList.Parked::id);
    }

    @GetMapping("/{id}")
    ParkedList.Whole show(@PathVariable long id) {
        return database.read(session -> parked.find(session, id)).orElseThrow(() -> gone(id));
    }

    @GetMapping("/{id}/payload")
    void payload(@PathVariable long id, HttpServletResponse response) throws IOException {
        downloads.send("tailbox_parked WHERE seq = ?", id, "parked-" + id, response);
    }

    @PostMapping("/" + ACTION)
    Outcome actOnMany(@PathVariable String action, @RequestBody Order order, Principal operator) {
        return act(action, Requests.ids(order.ids()), order, operator);
    }

    @PostMapping("/{id}/" + ACTION)
    Outcome actOnOne(
            @PathVariable long id,
            @PathVariable String action,
            @RequestBody(required = false) @Nullable Order order,
            Principal operator) {
        Outcome outcome = act(action, List.of(id), requireNonNullElse(order, new Order(null, null, null)), operator);
        if (outcome.done().isEmpty()) {
            throw gone(id);
        }
        return outcome;
    }

    private Outcome act(String action, List<Long> ids, Order order, Principal operator) {
        Signature by = Requests.signature(operator, order.note());
        return switch (action) {
            case "discard" -> changes.discard(ids, by);
            case "redirect" -> changes.redirect(ids, Requests.topic(order.topic()), by);
            default -> changes.retry(ids, by);
        };
    }

    private static ResponseStatusException gone(long id) {
        return Requests.notFound("Row " + id + " is not parked. It may have been delivered or discarded.");
    }
}
