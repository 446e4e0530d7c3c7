package dev.tailbox.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailbox.stack.Http;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PaidOrdersIT extends RunningOrderApp {
    private static final String ORDERS = "/api/v1/paid-orders";
    private static final String BREAKFAST = """
            {"userId": 42, "items": [{"sku": "coffee", "quantity": 2}, {"sku": "bagel", "quantity": 1}]}""";

    @Test
    void repeatsThatRaceGetOneOrderAndOneMessage() {
        var keyed = operator.header("Idempotency-Key", "breakfast");

        var appended = outbox.appendedBy(() -> {
            var answers = atOnce(10, number -> keyed.post(ORDERS, BREAKFAST));
            assertThat(answers).containsOnly(new Http.Answer(201, answers.get(0).body()));
        });

        assertThat(appended).singleElement().satisfies(message -> {
            assertThat(message.topic()).isEqualTo("paid-order-placed");
            assertThat(message.payloadAs(JsonNode.class).get("totalCents").longValue())
                    .isEqualTo(1125);
        });
        assertProblem(keyed.post(ORDERS, BREAKFAST.replace("42", "43")), 422, "idempotency-key-reused");
    }

    @Test
    void onlyTheFirstCancellationCounts() {
        String order = ORDERS + "/"
                + operator.post(ORDERS, BREAKFAST).json().get("orderId").stringValue();

        var appended = outbox.appendedBy(() -> {
            operator.post(order + "/cancel", "{\"reason\": \"Too late\"}");
            atOnce(5, number -> operator.post(order + "/cancel", "{}"));
        });

        assertThat(appended).extracting(message -> message.topic()).containsExactly("paid-order-cancelled");
        assertThat(operator.get(order).body()).contains("\"status\":\"CANCELLED\",\"reason\":\"Too late\"");
    }

    @Test
    void theLargestOrderIsExactAndKeepsItsPrices() {
        operator.post("/api/v1/products", "{\"sku\": \"Gold\", \"priceCents\": 99999999}");
        String id = operator.post(ORDERS, goldBars(20)).json().get("orderId").stringValue();
        operator.post("/api/v1/products", "{\"sku\": \"Gold\", \"priceCents\": 1}");

        assertThat(operator.get(ORDERS + "/" + id).json().get("totalCents").longValue())
                .isEqualTo(1_999_999_980_000L);
        assertThat(http.get("/products").body()).contains("{\"sku\":\"Gold\",\"priceCents\":1}");
        assertThat(operator.post(ORDERS, goldBars(21)).body()).contains("items must have 1 to 20 entries");
        assertProblem(operator.post(ORDERS, goldBars(1).replace("Gold", "gold")), 404, "unknown-product");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            []                                 | items must have 1 to 20 entries.
            {}                                 | items must be an array.
            [null]                             | items[0] must be an object.
            [{"sku": "mug"}]                   | items[0].quantity is required.
            [{"sku": "mug", "quantity": 0}]    | items[0].quantity must be greater than 0.
            [{"sku": "mug", "quantity": 1001}] | items[0].quantity must be less than or equal to 1000.
            [{"sku": "mug", "quantity": 1.5}]  | items.quantity must be a whole number
            [{"sku": " mug", "quantity": 1}]   | items[0].sku must be 1 to 64 ASCII letters
            """)
    void aMalformedOrderNamesItsCause(String items, String cause) {
        var answer = operator.post(ORDERS, "{\"userId\": 1, \"items\": " + items + "}");

        assertProblem(answer, 400, "malformed-input");
        assertThat(answer.json().get("detail").stringValue()).contains(cause);
    }

    @Test
    void whatMovesMoneyNeedsTheLogin() {
        assertProblem(http.post(ORDERS, BREAKFAST), 401, "login-required");
        assertProblem(http.post(ORDERS + "/a/cancel", "{}"), 401, "login-required");
        assertProblem(http.post("/api/v1/products", "{}"), 401, "login-required");
        assertProblem(operator.post(ORDERS + "/a/cancel", "{}"), 404, "unknown-paid-order");
    }

    private static String goldBars(int lines) {
        return "{\"userId\": 1, \"items\": %s}"
                .formatted(Collections.nCopies(lines, "{\"sku\": \"Gold\", \"quantity\": 1000}"));
    }
}
