package dev.tailbox.saga;

import dev.tailbox.operator.OperatorRoutes;
import dev.tailbox.operator.Requests;
import dev.tailbox.reconcile.Feed;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Every checkout, for the services that reconcile their data with it. */
@OperatorRoutes
@RequestMapping("/api/v1/checkouts")
class CheckoutFeed {

    record Page(List<Checkout> checkouts, @Nullable String next) {}

    private final Checkouts checkouts;

    CheckoutFeed(Checkouts checkouts) {
        this.checkouts = checkouts;
    }

    @GetMapping
    Page list(@RequestParam(defaultValue = "") String after, @RequestParam(defaultValue = "100") long limit) {
        var page = checkouts.pageAfter(after, Requests.inRange("limit", limit, 1, Feed.PAGE));
        return new Page(page, page.size() == limit ? checkouts.keyOf(page.get(page.size() - 1)) : null);
    }

    @GetMapping("/{orderId}")
    Checkout show(@PathVariable String orderId) {
        return checkouts.find(orderId).orElseThrow(() -> CheckoutRoutes.unknown(orderId));
    }
}
