package dev.tailbox.rewards.reward;

import java.time.Instant;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Shows a user's rewards. */
@RestController
class RewardRoutes {

    record RewardInForce(
            String orderId, long userId, String campaignId, Reward.Kind kind, int amount, Instant grantedAt) {}

    private final Rewards rewards;

    RewardRoutes(Rewards rewards) {
        this.rewards = rewards;
    }

    @GetMapping("/rewards")
    List<RewardInForce> rewardsOf(@RequestParam long userId) {
        return rewards.inForce(userId).stream()
                .map(row -> new RewardInForce(
                        row.order().orderId(),
                        userId,
                        row.order().campaignId(),
                        row.order().reward().kind(),
                        row.order().reward().amount(),
                        row.updatedAt()))
                .toList();
    }
}
