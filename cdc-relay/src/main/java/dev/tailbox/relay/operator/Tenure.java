package dev.tailbox.relay.operator;

import dev.tailbox.relay.mysql.Session;
import dev.tailbox.relay.outbox.OutboxTable;
import org.jspecify.annotations.Nullable;

/**
 * Whether an outbox is being served, by its settings and its lease row.
 *
 * @param holder the MySQL account and host of the relay that holds the lease; null if none does
 */
public record Tenure(
        boolean paused, boolean pausedBySettings, @Nullable String holder) {
    public static Tenure of(Session session, OutboxTable table) {
        boolean bySettings = table.settings().paused();
        return session.sql("""
                        SELECT paused, IF(expires_at > UTC_TIMESTAMP(6) AND NOT IS_FREE_LOCK(owner), holder, NULL)
                        FROM tailbox_lease WHERE outbox = ?""")
                .param(table.leaseName())
                .query((row, number) -> new Tenure(bySettings || row.getBoolean(1), bySettings, row.getString(2)))
                .optional()
                .orElseGet(() -> new Tenure(bySettings, bySettings, null));
    }
}
