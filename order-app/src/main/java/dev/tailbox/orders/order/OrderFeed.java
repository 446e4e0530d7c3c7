package dev.tailbox.orders.order;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirement;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Pattern;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Every order, for services that reconcile their own data with it. */
@RestController
@Tag(name = "Order feed")
@SecurityRequirement(name = "operator")
class OrderFeed {
    private static final String LIMIT_RULE = "limit must be 1 to 1000";

    private final Orders orders;

    OrderFeed(Orders orders) {
        this.orders = orders;
    }

    @GetMapping("/api/v1/orders")
    @Operation(summary = "List orders, cancelled ones too, in binary order of their ids; pass a page's next as after")
    OrderPage listOrders(
            @RequestParam(defaultValue = "")
                    @Pattern(
                            regexp = "\\p{ASCII}{0,64}",
                            message = "after must be an order id, at most 64 ASCII characters")
                    String after,
            @RequestParam(defaultValue = "100")
                    @Min(value = 1, message = LIMIT_RULE)
                    @Max(value = 1000, message = LIMIT_RULE)
                    int limit) {
        // One more than asked for tells whether this page is the last.
        var found = orders.findByIdGreaterThanOrderById(after, Limit.of(limit + 1));
        var page = found.stream().limit(limit).map(MealOrder::view).toList();
        return new OrderPage(page, found.size() > limit ? page.get(limit - 1).orderId() : null);
    }

    @GetMapping("/api/v1/orders/{orderId}")
    @Operation(summary = "Show one order of the feed as it is now")
    OrderView showFeedOrder(@PathVariable String orderId) {
        return orders.findById(orderId)
                .orElseThrow(() -> OrderRoutes.unknown(orderId))
                .view();
    }

    record OrderPage(List<OrderView> orders, @Nullable String next) {}
}
