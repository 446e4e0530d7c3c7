package dev.tailbox.orders;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputIT extends RunningOrderApp {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                           | The JSON body is missing.
            {}                                                           | campaignId is required. userId is required.
            []                                                           | The body must be one JSON object.
            {"userId": 1,                                                | not valid JSON at line 1
            {"userId": 0, "campaignId": "free-lunch"}                    | userId must be greater than 0.
            {"userId": 1.5, "campaignId": "free-lunch"}                  | userId must be a whole number
            {"userId": "me", "campaignId": "free-lunch"}                 | userId must be a whole number
            {"userId": 99999999999999999999, "campaignId": "free-lunch"} | userId is out of range.
            {"userId": 1, "userId": 2, "campaignId": "free-lunch"}       | Duplicate
            {"userId": 1, "campaignId": "free lunch"}                    | campaignId must be 1 to 64 ASCII letters
            {"userId": 1, "campaignId": ["free-lunch"]}                  | campaignId must be a string.
            {"userId": 1, "campaignId": "free-lunch"} {"userId": 2}      | The body must be one JSON object.
            """)
    void aMalformedOrderNamesItsCause(String body, String cause) {
        var answer = http.post("/orders", body);

        assertProblem(answer, 400, "malformed-input");
        assertThat(answer.json().get("detail").stringValue()).contains(cause);
    }

    @Test
    void anOversizeBodyIsRefused() {
        assertThat(http.post("/orders", "{\"note\": \"" + "x".repeat(100_000) + "\"}")
                        .body())
                .contains("too large");
        assertThat(http.post("/orders", "{\"note\": " + "[".repeat(40) + "]".repeat(40) + "}")
                        .body())
                .contains("too deeply nested");
    }

    @Test
    void aClientThatAcceptsNoJsonIsRefusedBeforeItsOrderIsTaken() {
        String campaign = newCampaign(1);

        assertThat(order(http.header("Accept", "text/html"), 1, campaign).status())
                .isEqualTo(406);
        assertThat(mealsLeft(campaign)).isOne();
    }

    @Test
    void aPathThatTheFirewallRejectsIsAProblemToo() {
        assertProblem(http.get("/orders/a;b"), 400, "malformed-input");
    }

    @Test
    void whatPeopleTypeMeansWhatTheyMeant() {
        String campaign = newCampaign(1);

        var order = http.post(
                        "/orders",
                        "\ufeff{\"userId\": \"9007199254740993\",\r\n\"campaignId\": \" %s \"}"
                                .formatted(campaign.toUpperCase(Locale.ROOT)))
                .json();

        assertThat(order.get("campaignId").stringValue()).isEqualTo(campaign);
        assertThat(order.get("userId").longValue()).isEqualTo(9007199254740993L);
    }

    @Test
    void unknownThingsHaveTheirOwnProblems() {
        assertProblem(order(http, 1, "no-such"), 404, "unknown-campaign");
        assertProblem(http.get("/campaigns/no-such"), 404, "unknown-campaign");
        assertProblem(http.get("/orders/no-such"), 404, "unknown-order");
        assertProblem(cancel("%F0%9F%98%80"), 404, "unknown-order");
    }

    @Test
    void openApiDescribesTheRoutes() {
        var paths = http.get("/v3/api-docs").json().get("paths");

        assertThat(paths.propertyNames()).contains("/orders/{orderId}/cancel", "/campaigns", "/api/v1/orders");
        assertThat(paths.at("/~1orders/post/responses").propertyNames()).contains("201");
        assertThat(paths.at("/~1orders/post/parameters/0/name").stringValue()).isEqualTo("Idempotency-Key");
    }
}
