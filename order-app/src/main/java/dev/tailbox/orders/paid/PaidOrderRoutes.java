package dev.tailbox.orders.paid;

import dev.tailbox.orders.order.IdempotencyKey;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirement;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.net.URI;
import java.util.List;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** These spend a user's money, so they need the login: the caller is a shop front that knows who its customer is. */
@RestController
@RequestMapping(path = "/api/v1/paid-orders", produces = MediaType.APPLICATION_JSON_VALUE)
@Tag(name = "Paid orders")
@SecurityRequirement(name = "operator")
class PaidOrderRoutes {

    record Cancellation(
            @Size(max = 500, message = "may have at most 500 characters") @Nullable
            String reason) {}

    record PaidOrderPage(
            List<PaidOrder> paidOrders, @Nullable String next) {}

    private final PaidOrders orders;

    PaidOrderRoutes(PaidOrders orders) {
        this.orders = orders;
    }

    @PostMapping(consumes = MediaType.APPLICATION_JSON_VALUE)
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Place a paid order, which starts its checkout")
    ResponseEntity<PaidOrder> placePaidOrder(
            @RequestHeader(name = "Idempotency-Key", required = false)
                    @Pattern(regexp = IdempotencyKey.PATTERN, message = IdempotencyKey.RULE)
                    @Nullable
                    String key,
            @Valid @RequestBody NewPaidOrder request) {
        PaidOrder order = orders.place(request, key);
        return ResponseEntity.created(URI.create("/api/v1/paid-orders/" + order.orderId()))
                .body(order);
    }

    @PostMapping(path = "/{orderId}/cancel", consumes = MediaType.APPLICATION_JSON_VALUE)
    @Operation(summary = "Cancel a paid order, which undoes its checkout; a repeat changes nothing")
    PaidOrder cancelPaidOrder(@PathVariable String orderId, @Valid @RequestBody Cancellation cancellation) {
        return orders.cancel(orderId, cancellation.reason());
    }

    @GetMapping("/{orderId}")
    @Operation(summary = "Show a paid order")
    PaidOrder showPaidOrder(@PathVariable String orderId) {
        return orders.get(orderId);
    }

    @GetMapping
    @Operation(summary = "List paid orders in binary order of their ids; pass a page's next as after")
    PaidOrderPage listPaidOrders(
            @RequestParam(defaultValue = "") String after,
            @RequestParam(defaultValue = "100") @Range(min = 1, max = 1000, message = "limit must be 1 to 1000")
                    int limit) {
        var page = orders.pageAfter(after, limit);
        return new PaidOrderPage(
                page, page.size() == limit ? page.get(limit - 1).orderId() : null);
    }
}
