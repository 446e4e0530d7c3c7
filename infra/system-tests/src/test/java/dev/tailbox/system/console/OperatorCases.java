package dev.tailbox.system.console;

import static dev.tailbox.system.console.ConsoleIT.browser;
import static dev.tailbox.system.console.ConsoleIT.site;
import static dev.tailbox.system.console.Site.CREATED;
import static dev.tailbox.system.console.Site.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tailbox.stack.App;
import dev.tailbox.stack.Http;
import dev.tailbox.stack.Shop;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

abstract class OperatorCases {
    @Test
    void discardingARowFreesItsKeyAndKeepsItsPayload() {
        String huge = "0123456789".repeat(500_000);
        site.write("plain", "huge", CREATED, "h", huge);
        site.write("plain", "after-huge", CREATED, "h", order("after-huge"));
        long id = site.awaitParked("huge");
        assertThat(site.get("parked/" + site.awaitParked("after-huge"))
                        .at("/behind/id")
                        .asLong())
                .isEqualTo(id);
        assertThat(site.get("parked/" + id).at("/payload/cut").asBoolean()).isTrue();
        assertThat(site.api.get("/api/v1/parked/" + id + "/payload").body().equals(huge))
                .isTrue();

        site.post("parked/" + id + "/discard", "{\"note\": \"too large\"}");

        JsonNode recorded = site.get("actions?limit=1").at("/items/0");
        assertThat(Stream.of("action", "actor", "note", "bizKey")
                        .map(name -> recorded.path(name).asString()))
                .containsExactly("DISCARD", Shop.OPERATOR, "too large", "huge");
        assertThat(site.api
                        .get("/api/v1/actions/" + recorded.path("id") + "/payload")
                        .body()
                        .equals(huge))
                .isTrue();
        assertThat(site.api.post("/api/v1/parked/" + id + "/discard", "{}").status())
                .isEqualTo(404);
        site.awaitState("after-huge", "CONSUMED");
        assertThat(site.trace("huge").path("state").asString()).isEqualTo("DISCARDED");
    }

    @Test
    void aRowWithAStatusIsSettledByADiscardAndByARedirect() {
        site.write("marked", "unwanted", "order created", null, order("unwanted"));
        site.write("marked", "misspelt", "order created", null, order("misspelt"));
        long misspelt = site.awaitParked("misspelt");

        JsonNode outcome =
                site.post("parked/discard", "{\"ids\": [%d, 999999]}".formatted(site.awaitParked("unwanted")));
        site.post("parked/" + misspelt + "/redirect", "{\"topic\": \"order-created\"}");

        assertThat(outcome.path("notFound")).hasToString("[999999]");
        assertThat(site.shop.count("marked WHERE biz_key = 'unwanted' AND status = 1"))
                .isOne();
        site.awaitState("misspelt", "CONSUMED");
        assertThat(site.shop.count("marked WHERE biz_key = 'misspelt' AND status = 1"))
                .isOne();
        assertThat(site.trace("unwanted").path("state").asString()).isEqualTo("DISCARDED");
    }

    @Test
    void aStandbyRetriesARowAndPointsToTheActiveRelay() throws IOException {
        try (App standby = site.newRelay()) {
            standby.launch();
            site.write("plain", "early", "created-later", null, "{}");
            long id = site.awaitParked("early");
            Site.eventually(() -> {
                site.shop.execute("UPDATE tailbox_parked SET attempts = 30 WHERE seq = " + id);
                assertThat(site.shop.count(
                                "tailbox_parked WHERE next_attempt_at > UTC_TIMESTAMP() + INTERVAL 50 SECOND AND seq = "
                                        + id))
                        .isOne();
            });
            site.kafka.createTopic("created-later", 1, Map.of());
            standby.awaitStart();
            browser.open(standby, "");
            browser.awaitText("main", "This relay stands by.", site.shop.name() + "_relay@");
            browser.shoot("standby");

            assertThat(Site.operator(standby)
                            .post("/api/v1/parked/" + id + "/retry", "{}")
                            .status())
                    .isEqualTo(200);

            assertThat(site.shop.count("tailbox_parked WHERE next_attempt_at > UTC_TIMESTAMP(6) AND seq = " + id))
                    .isZero();
        }
        site.awaitState("early", "IN_KAFKA");
    }

    @Test
    void goingBackReturnsParkedRowsToTheirTablesAsTheyWere() {
        var inserts = Map.of(
                "plain",
                        "(biz_key, topic, partition_key, payload, headers) VALUES ('back-plain', 'a b', '🎁', x'00ff', '{\"a\": \"é\"}')",
                "marked", "(biz_key, topic, payload) VALUES ('back-marked', 'a b', 'é')",
                "wide",
                        "(biz_key, topic, amount, due, seal, extra) VALUES ('back-wide', 'a b', 12345678901234567890.0123456789, '2030-01-02 03:04:05.678', x'00ff', '{\"n\": [1, 2.5]}')");
        var written = new HashMap<String, Map<String, Object>>();
        inserts.forEach((table, insert) -> {
            site.shop.execute(
                    "CREATE TABLE copy_%1$s LIKE %1$s".formatted(table),
                    "INSERT INTO copy_%s %s".formatted(table, insert),
                    "UPDATE copy_%s SET id = 9007199254740993".formatted(table),
                    "INSERT INTO %1$s SELECT * FROM copy_%1$s".formatted(table));
            written.put(table, rowOf("copy_" + table));
        });
        inserts.keySet().forEach(table -> site.awaitParked("back-" + table));
        assertThat(site.api.post("/api/v1/outboxes/plain/return-parked", "{}").body())
                .contains("is not paused");

        inserts.keySet().forEach(table -> site.post("outboxes/" + table + "/pause", "{}"));
        for (String table : inserts.keySet()) {
            site.pause(table);
            assertThat(site.post("outboxes/" + table + "/return-parked", "{}")
                            .path("remaining")
                            .asLong())
                    .isZero();
            assertThat(rowOf(table)).usingRecursiveComparison().isEqualTo(written.get(table));
        }

        assertThat(site.shop.count("tailbox_parked WHERE biz_key LIKE 'back-%'"))
                .isZero();
        inserts.keySet().forEach(table -> site.post("outboxes/" + table + "/resume", "{}"));
        inserts.keySet().forEach(table -> site.awaitParked("back-" + table));
    }

    private static Map<String, Object> rowOf(String table) {
        return site.shop
                .jdbc()
                .sql("SELECT * FROM " + table + " WHERE id = 9007199254740993")
                .query()
                .singleRow();
    }

    @Test
    void parkedRowsComeInPages() {
        List.of("page-1", "page-2", "page-3").forEach(key -> site.write("archived", key, "paged ", null, ""));
        site.awaitParked("page-3");
        String list = "parked?limit=2&topic=paged+&outbox=" + site.shop.name() + ".ARCHIVED";

        JsonNode first = site.get(list);
        JsonNode second = site.get(list + "&cursor=" + first.path("next"));

        assertThat(first.findValuesAsString("bizKey")).containsExactly("page-1", "page-2");
        assertThat(second.findValuesAsString("bizKey")).containsExactly("page-3");
        assertThat(second.path("next").isNull()).isTrue();
    }

    @Test
    void badInputIsRefusedWithItsCause() {
        assertRefused(site.api.get("/api/v1/parked?limit=0"), 400, "limit must be between");
        assertRefused(site.api.get("/api/v1/trace?bizKey="), 400, "bizKey must have");
        assertRefused(site.api.get("/api/v1/trace?bizKey=1&from=yesterday"), 400, "from");
        assertRefused(site.api.post("/api/v1/parked/retry", "{\"ids\": []}"), 400, "ids must list");
        assertRefused(site.api.post("/api/v1/parked/1/redirect", "{}"), 400, "The topic must be");
        assertRefused(
                site.api.post("/api/v1/parked/1/retry", "{\"note\": \"%s\"}".formatted("x".repeat(1_001))),
                400,
                "note may have");
        assertRefused(site.api.post("/api/v1/outboxes/other/pause", "{}"), 404, "[archived, marked, plain, wide]");
        assertRefused(site.api.get("/api/v1/consumers/other/dead-letters"), 404, "[rewards]");
        assertRefused(site.api.get("/api/v1/consumers/Rewards/dead-letters/999999"), 404, "There is no dead letter");
    }

    private static void assertRefused(Http.Answer answer, int status, String cause) {
        assertThat(answer.status()).as(answer.body()).isEqualTo(status);
        assertThat(answer.json().path("detail").asString()).contains(cause);
    }
}
