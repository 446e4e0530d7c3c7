package dev.tailbox.saga;

import dev.tailbox.operator.Requests;
import java.net.URI;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Shows a checkout to whoever knows its order's id. */
@RestController
class CheckoutRoutes {

    record Story(Order order, State state, List<Checkouts.Step> steps) {}

    private final Checkouts checkouts;

    CheckoutRoutes(Checkouts checkouts) {
        this.checkouts = checkouts;
    }

    @GetMapping("/checkouts/{orderId}")
    Story show(@PathVariable String orderId) {
        Order order =
                checkouts.find(orderId).orElseThrow(() -> unknown(orderId)).order();
        var steps = checkouts.stepsOf(orderId);
        // From the steps, because the checkout may have moved on between the two reads.
        return new Story(order, steps.get(steps.size() - 1).state(), steps);
    }

    static ResponseStatusException unknown(String orderId) {
        var problem = Requests.notFound("There is no checkout for order '" + orderId
                + "'. One begins a moment after its order, whose id must match in letter case and spaces.");
        problem.setType(URI.create("/problems/unknown-checkout"));
        return problem;
    }
}
