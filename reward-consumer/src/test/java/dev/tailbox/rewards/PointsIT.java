package dev.tailbox.rewards;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PointsIT extends RewardsWithoutBroker {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | order-paid                 | 12 | 1
            2 | order-paid order-refunding | 0  | 0
            3 | order-refunding order-paid | 0  | 0
            """)
    void aRefundTakesThePointsBackWhicheverArrivesFirst(long user, String topics, long points, long orders) {
        String id = "paid-" + user;
        for (String topic : topics.split(" ")) {
            inbox.deliverTwice(topic, id, Map.of("orderId", id, "userId", user, "totalCents", 1299));
        }

        assertThat(http.get("/points?userId=" + user).body())
                .isEqualTo("{\"userId\":%d,\"points\":%d,\"orders\":%d}".formatted(user, points, orders));
    }
}
