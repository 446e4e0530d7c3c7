package dev.tailbox.orders.order;

import dev.tailbox.orders.campaign.Reward;
import dev.tailbox.outbox.OutboxMessage;
import java.time.Instant;

/**
 * The payload of both topics. Topics have no order between them, so {@code sequence} lets a consumer tell which of a
 * user's orders in a campaign is the latest.
 */
record OrderEvent(String orderId, long userId, String campaignId, Reward reward, long sequence, Instant occurredAt) {

    /** An order is created once and cancelled at most once, so on each topic its id names the fact. */
    OutboxMessage to(String topic) {
        return OutboxMessage.of(topic, orderId, this).withPartitionKey(Long.toString(userId));
    }
}
