package dev.tailbox.rewards;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.tailbox.stack.Http;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.json.JsonMapper;

/** Plays the order app's feed, and the ways in which it can fail. The system tests use the real one. */
final class ScriptedFeed {

    record Answer(int status, String body) {}

    private final Map<String, Map<String, Object>> orders = new java.util.concurrent.ConcurrentSkipListMap<>();
    private final HttpServer server;
    volatile Function<URI, Answer> override;

    ScriptedFeed() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/api/v1/orders", this::serve);
        server.start();
    }

    String url() {
        return Http.to(server.getAddress().getPort()).url("/");
    }

    void reset() {
        orders.clear();
        override = uri -> null;
    }

    void put(String id, long user, String status, Instant updatedAt) {
        orders.put(
                id,
                Map.of(
                        "orderId", id,
                        "userId", user,
                        "campaignId", "free-lunch",
                        "status", status,
                        "reward", Map.of("kind", "POINTS", "amount", 50),
                        "sequence", 1,
                        "updatedAt", updatedAt));
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer answer = Optional.ofNullable(override.apply(exchange.getRequestURI()))
                    .orElseGet(() -> answer(exchange.getRequestURI()));
            if (answer.status() > 0) {
                exchange.getResponseHeaders().add("Content-Type", "application/json");
                exchange.sendResponseHeaders(answer.status(), 0);
                exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
            }
        }
    }

    private Answer answer(URI uri) {
        if (uri.getQuery() == null) {
            var order = orders.get(uri.getPath().substring("/api/v1/orders/".length()));
            return order == null
                    ? new Answer(404, "{\"type\": \"/problems/unknown-order\"}")
                    : new Answer(200, JsonMapper.shared().writeValueAsString(order));
        }
        String after = uri.getQuery().replaceAll("^limit=\\d+(&after=)?", "");
        var page = orders.entrySet().stream()
                .filter(order -> order.getKey().compareTo(after) > 0)
                .limit(2)
                .map(Map.Entry::getValue)
                .toList();
        return new Answer(200, JsonMapper.shared().writeValueAsString(Map.of("orders", page)));
    }
}
