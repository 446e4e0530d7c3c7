package dev.tailbox.rewards.reward;

import dev.tailbox.rewards.reward.RewardRow.Status;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table {@code reward}. Whatever changes it runs in the caller's READ COMMITTED transaction. */
@Component
public class Rewards {

    private final JdbcClient jdbc;

    Rewards(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void grant(OrderFacts order) {
        if (!grantUncontested(order)) {
            insert(order, Status.SUPERSEDED, "ON DUPLICATE KEY UPDATE order_id = order_id");
            settle(order);
        }
    }

    void revoke(OrderFacts order) {
        insert(order, Status.REVOKED, "ON DUPLICATE KEY UPDATE status = 'REVOKED', updated_at = UTC_TIMESTAMP(6)");
        settle(order);
    }

    /** The usual case, in one statement: a new order, with no later one known and no reward in force. */
    private boolean grantUncontested(OrderFacts order) {
        try {
            return withOrder(order, """
                    INSERT INTO reward (order_id, user_id, campaign_id, kind, amount, sequence)
                    SELECT :order, :user, :campaign, :kind, :amount, :sequence FROM DUAL
                    WHERE NOT EXISTS (
                      SELECT 1 FROM reward WHERE user_id = :user AND campaign_id = :campaign AND sequence > :sequence)
                    """).update() == 1;
        } catch (DuplicateKeyException e) {
            return false;
        }
    }

    private void insert(OrderFacts order, Status status, String ifKnown) {
        withOrder(order, """
                INSERT INTO reward (order_id, user_id, campaign_id, kind, amount, sequence, status)
                VALUES (:order, :user, :campaign, :kind, :amount, :sequence, :status)
                """ + ifKnown).param("status", status.name()).update();
    }

    /** Gives the reward to whichever of the user's orders now earns it. The lock orders this with the other topic. */
    private void settle(OrderFacts order) {
        List<RewardRow> rows = lockAll(order);
        award(rows, RewardRow.winnerOf(rows).map(row -> row.order().orderId()).orElse(null));
    }

    private void award(List<RewardRow> rows, @Nullable String orderId) {
        // The holder first, or the unique key would refuse its successor.
        rows.stream()
                .filter(row ->
                        row.status() == Status.GRANTED && !row.order().orderId().equals(orderId))
                .forEach(row -> setStatus(row, Status.SUPERSEDED));
        rows.stream()
                .filter(row ->
                        row.status() != Status.GRANTED && row.order().orderId().equals(orderId))
                .forEach(row -> setStatus(row, Status.GRANTED));
    }

    /**
     * Takes the order app's word that the order is live, whatever the user's other rows say. Fails if the order has a
     * row: a message that made one since the caller looked may be the later news.
     */
    public void restoreLive(OrderFacts order) {
        insert(order, Status.SUPERSEDED, "");
        award(lockAll(order), order.orderId());
    }

    /** Takes the order app's word that the order is cancelled. Fails likewise. */
    public void restoreCancelled(OrderFacts order) {
        insert(order, Status.REVOKED, "");
        settle(order);
    }

    public void delete(RewardRow row) {
        jdbc.sql("DELETE FROM reward WHERE order_id = ?")
                .param(row.order().orderId())
                .update();
        settle(row.order());
    }

    public Optional<RewardRow> lock(String orderId) {
        return jdbc.sql("SELECT * FROM reward WHERE order_id = ? FOR UPDATE")
                .param(orderId)
                .query((row, n) -> RewardRow.of(row))
                .optional();
    }

    public List<RewardRow> pageAfter(@Nullable String orderId, int limit) {
        return jdbc.sql("SELECT * FROM reward WHERE :after IS NULL OR order_id > :after ORDER BY order_id LIMIT :limit")
                .param("after", orderId)
                .param("limit", limit)
                .query((row, n) -> RewardRow.of(row))
                .list();
    }

    List<RewardRow> inForce(long userId) {
        return jdbc.sql("SELECT * FROM reward WHERE user_id = ? AND in_force ORDER BY campaign_id")
                .param(userId)
                .query((row, n) -> RewardRow.of(row))
                .list();
    }

    private List<RewardRow> lockAll(OrderFacts order) {
        return withOrder(order, "SELECT * FROM reward WHERE user_id = :user AND campaign_id = :campaign FOR UPDATE")
                .query((row, n) -> RewardRow.of(row))
                .list();
    }

    private void setStatus(RewardRow row, Status status) {
        jdbc.sql("UPDATE reward SET status = ?, updated_at = UTC_TIMESTAMP(6) WHERE order_id = ?")
                .params(status.name(), row.order().orderId())
                .update();
    }

    private JdbcClient.StatementSpec withOrder(OrderFacts order, String sql) {
        return jdbc.sql(sql)
                .param("order", order.orderId())
                .param("user", order.userId())
                .param("campaign", order.campaignId())
                .param("kind", order.reward().kind().name())
                .param("amount", order.reward().amount())
                .param("sequence", order.sequence());
    }
}
