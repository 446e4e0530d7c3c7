package dev.tailbox.orders.order;

import dev.tailbox.orders.campaign.CampaignId;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;

/** The body of a request to place an order. A missing field is null until validation refuses it. */
record NewOrder(
        @NotNull(message = "is required") @Positive @Schema(example = "42")
        Long userId,

        @NotNull(message = "is required")
        @Pattern(regexp = CampaignId.PATTERN, message = CampaignId.RULE)
        @Schema(example = "free-lunch")
        String campaignId) {

    NewOrder {
        if (campaignId != null) {
            campaignId = CampaignId.clean(campaignId);
        }
    }
}
