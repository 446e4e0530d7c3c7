package dev.tailbox.relay.operator;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Lists what operators have done, and gives back what they discarded. */
@RestController
@RequestMapping("/api/v1/actions")
class ActionRoutes {
    private final ActionLog log;
    private final Downloads downloads;

    ActionRoutes(ActionLog log, Downloads downloads) {
        this.log = log;
        this.downloads = downloads;
    }

    @GetMapping
    Page<ActionLog.Recorded> list(@RequestParam @Nullable Long cursor, @RequestParam(defaultValue = "50") int limit) {
        return Page.of(
                limit, most -> log.before(requireNonNullElse(cursor, Long.MAX_VALUE), most), ActionLog.Recorded::id);
    }

    @GetMapping("/{id}/payload")
    void payload(@PathVariable long id, HttpServletResponse response) throws IOException {
        downloads.send("tailbox_action WHERE id = ?", id, "discarded-" + id, response);
    }
}
