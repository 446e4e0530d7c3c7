package dev.tailbox.wallet;

import static java.util.Objects.requireNonNullElse;

import dev.tailbox.reconcile.Feed;
import dev.tailbox.reconcile.Side;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table {@code payment}. */
@Component
class Payments implements Side<Payment> {

    private final JdbcClient jdbc;
    private final Duration freezeTimeout;

    Payments(JdbcClient jdbc, WalletSettings settings) {
        this.jdbc = jdbc;
        this.freezeTimeout = settings.freezeTimeout();
    }

    /** Makes the row if there is none, so that try and cancel meet at one lock whichever comes first. */
    Payment lock(Order order) {
        jdbc.sql("""
                INSERT INTO payment (order_id, user_id, cents) VALUES (:orderId, :userId, :totalCents)
                ON DUPLICATE KEY UPDATE order_id = order_id""").paramSource(order).update();
        return select("order_id = ? FOR UPDATE", order.orderId()).get(0);
    }

    /** Passes over a payment that is locked, since it is being settled. */
    List<Payment> lockOverdue() {
        return select("expires_at < UTC_TIMESTAMP(6) LIMIT 500 FOR UPDATE SKIP LOCKED");
    }

    /** Returns the new version. */
    int save(Payment payment, Payment.State state) {
        jdbc.sql("""
                        UPDATE payment SET state = :state, version = version + 1,
                          expires_at = IF(:state = 'FROZEN', COALESCE(expires_at, UTC_TIMESTAMP(6) + INTERVAL :seconds SECOND), NULL)
                        WHERE order_id = :order""")
                .param("state", state.name())
                .param("seconds", freezeTimeout.toSeconds())
                .param("order", payment.orderId())
                .update();
        return payment.version() + 1;
    }

    @Override
    public String keyOf(Payment payment) {
        return payment.orderId();
    }

    @Override
    public List<Payment> pageAfter(@Nullable String orderId) {
        return select("order_id > ? ORDER BY order_id LIMIT ?", requireNonNullElse(orderId, ""), Feed.PAGE);
    }

    private List<Payment> select(String condition, Object... parameters) {
        return jdbc.sql("SELECT *, (expires_at < UTC_TIMESTAMP(6)) IS TRUE AS overdue FROM payment WHERE " + condition)
                .params(parameters)
                .query(Payment.class)
                .list();
    }
}
