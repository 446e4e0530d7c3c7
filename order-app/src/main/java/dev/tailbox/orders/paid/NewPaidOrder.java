package dev.tailbox.orders.paid;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import java.util.List;

/** The body of a request to buy something. A missing field is null until validation refuses it. */
record NewPaidOrder(
        @NotNull(message = "is required") @Positive @Schema(example = "42")
        Long userId,

        @NotNull(message = "is required") @Size(min = 1, max = 20, message = "must have 1 to 20 entries")
        List<@NotNull(message = "must be an object") @Valid NewItem> items) {

    record NewItem(
            @NotNull(message = "is required")
            @Pattern(regexp = Product.SKU, message = Product.SKU_RULE)
            @Schema(example = "coffee")
            String sku,

            @NotNull(message = "is required") @Positive @Max(1000) @Schema(example = "2")
            Integer quantity) {}
}
