package dev.tailbox.stack;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** How the sample applications and the relay fit together. Each has a MySQL user of its own, with no more rights than it needs. */
public record Shop(MySql mysql, Kafka kafka, Schema orders, Schema rewards, String operatorPassword) {
    public static final String OPERATOR = "operator";
    public static final String ORDER_APP = "order-app";
    public static final String RELAY = "cdc-relay";
    public static final String REWARD_CONSUMER = "reward-consumer";

    /** The Spring properties of each application, by its module. */
    public Map<String, Map<String, String>> properties(int orderAppPort) {
        var relay = common(mysql.createRelayUser(orders.name() + "_relay", orders));
        relay.putAll(kafka.springProperties());

        var consumer = common(mysql.createUser(rewards.name(), rewards));
        consumer.putAll(kafka.springProperties());
        consumer.putAll(peer("rewards.orders", orderAppPort));

        var all = new LinkedHashMap<String, Map<String, String>>();
        all.put(ORDER_APP, common(mysql.createUser(orders.name(), orders)));
        all.put(RELAY, relay);
        all.put(REWARD_CONSUMER, consumer);
        return all;
    }

    /** The settings, under a prefix, with which one application logs in to another. */
    public Map<String, String> peer(String prefix, int port) {
        return Map.of(
                prefix + ".url",
                Http.to(port).url(""),
                prefix + ".username",
                OPERATOR,
                prefix + ".password",
                operatorPassword);
    }

    Map<String, String> common(Schema login) {
        var properties = new HashMap<>(login.springProperties());
        properties.put("spring.security.user.name", OPERATOR);
        properties.put("spring.security.user.password", operatorPassword);
        return properties;
    }

    @Override
    public String toString() {
        return "the shop in " + orders.name();
    }
}
