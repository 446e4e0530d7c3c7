package dev.tailbox.relay.operator;

import dev.tailbox.relay.operator.ActionLog.Action;
import dev.tailbox.relay.outbox.OutboxTable;
import java.security.Principal;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists, pauses and resumes outboxes, and hands one back to a poller. */
@RestController
@RequestMapping("/api/v1/outboxes")
class OutboxRoutes {
    private final Database database;
    private final OutboxStates outboxes;
    private final ActionLog log;

    record Note(@Nullable String note) {}

    record Returned(long returned, long remaining) {}

    OutboxRoutes(Database database, OutboxStates outboxes, ActionLog log) {
        this.database = database;
        this.outboxes = outboxes;
        this.log = log;
    }

    @GetMapping
    OutboxStates.All list() {
        return database.read(outboxes::all);
    }

    @PostMapping("/{name}/{action:pause|resume}")
    Tenure setPaused(
            @PathVariable String name,
            @PathVariable String action,
            @RequestBody(required = false) @Nullable Note body,
            Principal operator) {
        Signature by = Requests.signature(operator, body == null ? null : body.note());
        boolean paused = action.equals("pause");
        return database.write(session -> {
            OutboxTable table = outboxes.named(session, name);
            if (!paused && table.settings().paused()) {
                throw Requests.conflict(table.label()
                        + " is paused by the relay's settings. Set its paused to false, and restart the relay.");
            }
            session.inTransaction(() -> {
                if (!paused) {
                    // The binlog would not show what was mended or withdrawn during the pause. The table does.
                    session.sql("""
                                    DELETE p FROM tailbox_lease l JOIN tailbox_position p USING (outbox)
                                    WHERE l.outbox = ? AND l.paused""").param(table.leaseName()).update();
                }
                session.sql(
                                "INSERT INTO tailbox_lease (outbox, paused) VALUES (?, ?) ON DUPLICATE KEY UPDATE paused = ?")
                        .params(table.leaseName(), paused, paused)
                        .update();
                log.add(session, paused ? Action.PAUSE : Action.RESUME, by, table.label(), null);
            });
            return Tenure.of(session, table);
        });
    }

    @PostMapping("/{name}/return-parked")
    Returned returnParked(
            @PathVariable String name, @RequestBody(required = false) @Nullable Note body, Principal operator) {
        Signature by = Requests.signature(operator, body == null ? null : body.note());
        return database.write(session -> {
            OutboxTable table = outboxes.named(session, name);
            long returned = new GoingBack(session, table, log).returnParked(by);
            return new Returned(returned, outboxes.parked(session, table));
        });
    }
}
