package dev.tailbox.orders.paid;

import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;

/** Something for sale. In a request, a missing field is null until validation refuses it. */
record Product(
        @NotNull(message = "is required") @Pattern(regexp = SKU, message = SKU_RULE) @Schema(example = "tea")
        String sku,

        @NotNull(message = "is required") @Positive @Max(100_000_000)
        Long priceCents) {

    static final String SKU = "[A-Za-z0-9_-]{1,64}";
    static final String SKU_RULE = "must be 1 to 64 ASCII letters, digits, '-' or '_'";
}
