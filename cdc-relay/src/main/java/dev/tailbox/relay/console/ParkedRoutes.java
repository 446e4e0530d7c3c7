package dev.tailbox.relay.console;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Lists the parked rows, oldest first. */
@RestController
class ParkedRoutes {
    private static final int PAGE = 100;

    private final JdbcClient jdbc;

    record Parked(
            long seq,
            String outbox,
            long id,
            @Nullable String topic,
            @Nullable String bizKey,
            long size,
            String reason,
            int attempts,
            Instant parkedAt) {}

    /** @param next the {@code after} of the next page, if there may be one */
    record Page(List<Parked> rows, @Nullable Long next) {}

    ParkedRoutes(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @GetMapping("/api/v1/parked")
    Page parked(@RequestParam(defaultValue = "0") long after) {
        List<Parked> rows = jdbc.sql("""
                        SELECT seq, outbox, row_id, topic, biz_key, size, reason, attempts, parked_at
                        FROM tailbox_parked WHERE seq > ? ORDER BY seq LIMIT ?""")
                .params(after, PAGE)
                .query((row, number) -> new Parked(
                        row.getLong(1),
                        row.getString(2),
                        row.getLong(3),
                        row.getString(4),
                        row.getString(5),
                        row.getLong(6),
                        row.getString(7),
                        row.getInt(8),
                        row.getObject(9, LocalDateTime.class).toInstant(ZoneOffset.UTC)))
                .list();
        return new Page(rows, rows.size() == PAGE ? rows.get(PAGE - 1).seq() : null);
    }
}
