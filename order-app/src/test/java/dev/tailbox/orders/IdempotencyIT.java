package dev.tailbox.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailbox.stack.Http;
import dev.tailbox.stack.Http.Answer;
import org.junit.jupiter.api.Test;

class IdempotencyIT extends RunningOrderApp {

    @Test
    void repeatsThatRaceAllGetTheOneOrder() {
        String campaign = newCampaign(5);

        var appended = outbox.appendedBy(() -> {
            var answers = atOnce(20, number -> order(withKey("race"), 1, campaign));
            assertThat(answers).containsOnly(new Answer(201, answers.get(0).body()));
        });

        assertThat(appended).hasSize(1);
        assertThat(mealsLeft(campaign)).isEqualTo(4);
    }

    @Test
    void aRepeatAfterTheCancellationGetsTheFirstAnswerAndOrdersNothing() {
        String campaign = newCampaign(1);
        var first = order(withKey("late"), 1, campaign);
        cancel(first.json().get("orderId").stringValue());

        assertThat(order(withKey("late"), 1, campaign)).isEqualTo(first);
        assertThat(mealsLeft(campaign)).isOne();
    }

    @Test
    void aRefusalIsRepeatedToo() {
        String campaign = newCampaign(1);
        String other = place(1, campaign);
        var first = order(withKey("refused"), 2, campaign);
        assertProblem(first, 409, "sold-out");
        cancel(other);

        assertThat(order(withKey("refused"), 2, campaign)).isEqualTo(first);
        assertThat(order(withKey("REFUSED"), 2, campaign).status()).isEqualTo(201);
    }

    @Test
    void aKeyServesOneRequestOnly() {
        String campaign = newCampaign(5);
        order(withKey("reused"), 1, campaign);

        assertProblem(order(withKey("reused"), 2, campaign), 422, "idempotency-key-reused");
        assertProblem(order(withKey("reused"), 1, newCampaign(1)), 422, "idempotency-key-reused");
        assertThat(mealsLeft(campaign)).isEqualTo(4);
    }

    @Test
    void aKeyThatIsEmptyOrTooLongIsRefused() {
        assertProblem(order(withKey(""), 1, "free-lunch"), 400, "malformed-input");
        assertThat(order(withKey("k".repeat(129)), 1, "free-lunch").body())
                .contains("Idempotency-Key must be 1 to 128");
    }

    private Http withKey(String key) {
        return http.header("Idempotency-Key", key);
    }
}
