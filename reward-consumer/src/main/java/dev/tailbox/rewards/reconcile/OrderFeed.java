package dev.tailbox.rewards.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailbox.reconcile.Side;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;
import org.springframework.web.client.RestClientResponseException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Reads the order app. Anything but a proper answer throws, and never reads as "no such order". */
@Component
class OrderFeed implements Side<FeedOrder> {

    static final int PAGE = 1000;

    record FeedPage(
            @Nullable List<FeedOrder> orders, @Nullable String next) {}

    private final RestClient orderApp;
    private final URI url;

    OrderFeed(OrderAppSettings settings) {
        var requests = new SimpleClientHttpRequestFactory();
        requests.setConnectTimeout(settings.timeout());
        requests.setReadTimeout(settings.timeout());
        this.url = settings.url();
        this.orderApp = RestClient.builder()
                .baseUrl(url)
                .requestFactory(requests)
                .defaultHeaders(headers -> {
                    headers.setBasicAuth(settings.username(), settings.password(), UTF_8);
                    headers.setAccept(List.of(MediaType.APPLICATION_JSON, MediaType.APPLICATION_PROBLEM_JSON));
                })
                .build();
    }

    @Override
    public String keyOf(FeedOrder order) {
        return order.orderId();
    }

    @Override
    public List<FeedOrder> pageAfter(@Nullable String orderId) {
        String query = orderId == null ? "limit={limit}" : "limit={limit}&after={after}";
        try {
            FeedPage page = orderApp.get()
                    .uri("/api/v1/orders?" + query, PAGE, orderId)
                    .retrieve()
                    .body(FeedPage.class);
            List<FeedOrder> orders = page == null ? null : page.orders();
            if (page == null || orders == null || (orders.isEmpty() && page.next() != null)) {
                throw new RestClientException("The answer is not a page of orders.");
            }
            return orders;
        } catch (RestClientException e) {
            throw unreadable(e);
        }
    }

    Optional<FeedOrder> find(String orderId) {
        try {
            FeedOrder order = orderApp.get()
                    .uri("/api/v1/orders/{id}", orderId)
                    .retrieve()
                    .body(FeedOrder.class);
            if (order == null || !order.orderId().equals(orderId)) {
                throw new RestClientException("The answer is not the order that was asked for.");
            }
            return Optional.of(order);
        } catch (RestClientException e) {
            if (e instanceof HttpClientErrorException.NotFound notFound && saysUnknownOrder(notFound)) {
                return Optional.empty();
            }
            throw unreadable(e);
        }
    }

    /** A proxy or a wrong address answers 404 too. */
    private static boolean saysUnknownOrder(RestClientResponseException answer) {
        try {
            return JsonMapper.shared()
                    .readTree(answer.getResponseBodyAsByteArray())
                    .path("type")
                    .asString("")
                    .endsWith("unknown-order");
        } catch (JacksonException e) {
            return false;
        }
    }

    private IllegalStateException unreadable(RestClientException cause) {
        String advice = cause instanceof HttpClientErrorException.Unauthorized
                ? "It refuses rewards.orders.username and rewards.orders.password."
                : "Check that it runs, and rewards.orders.url.";
        return new IllegalStateException("The order app at " + url + " cannot be read. " + advice, cause);
    }
}
