package dev.tailbox.bench.services.job;

import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.json.JsonMapper;

/** An order, which earns its account one point. */
public record Order(long id, int account) {
    public static final String TOPIC = "orders";

    public static Order parse(byte[] json) {
        return JsonMapper.shared().readValue(json, Order.class);
    }

    public String json() {
        return JsonMapper.shared().writeValueAsString(this);
    }

    public void insert(JdbcClient orders) {
        orders.sql("INSERT INTO placed_order (id, account_id) VALUES (?, ?)")
                .params(id, account)
                .update();
    }
}
