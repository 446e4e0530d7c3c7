package dev.tailbox.bench.services.job;

import java.util.HashMap;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Applies orders to the second schema, and notes when each became visible. It does nothing against repeats. */
public final class Effects {
    private final JdbcClient points;
    private final Map<Long, Long> visibleAt = new HashMap<>();

    public Effects(JdbcClient points) {
        this.points = points;
    }

    /** In the caller's transaction. */
    public void apply(Order order) {
        points.sql("INSERT INTO effect (order_id, account_id) VALUES (?, ?)")
                .params(order.id(), order.account())
                .update();
        // Last, so that every pattern holds a hot row as briefly as it can.
        points.sql("UPDATE account SET points = points + 1 WHERE id = ?")
                .param(order.account())
                .update();
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                note(order.id(), Call.now());
            }
        });
    }

    private synchronized void note(long order, long micros) {
        visibleAt.put(order, micros);
    }

    /** By order, since the last call. */
    synchronized Map<Long, Long> takeTimes() {
        var times = Map.copyOf(visibleAt);
        visibleAt.clear();
        return times;
    }
}
