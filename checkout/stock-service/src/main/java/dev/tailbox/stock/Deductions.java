package dev.tailbox.stock;

import static java.util.Objects.requireNonNullElse;

import dev.tailbox.reconcile.Feed;
import dev.tailbox.reconcile.Side;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** The table {@code deduction}. */
@Component
class Deductions implements Side<Deduction> {

    private final JdbcClient jdbc;
    private final JsonMapper json;

    Deductions(JdbcClient jdbc, JsonMapper json) {
        this.jdbc = jdbc;
        this.json = json;
    }

    /** Makes the row if there is none, so that deduct and restock meet at one lock whichever comes first. */
    Deduction lock(Order order) {
        jdbc.sql("INSERT INTO deduction (order_id, items) VALUES (?, ?) ON DUPLICATE KEY UPDATE order_id = order_id")
                .params(order.orderId(), json.writeValueAsString(order.items()))
                .update();
        return select("order_id = ? FOR UPDATE", order.orderId()).get(0);
    }

    /** Returns the new version. */
    int save(Deduction deduction, Deduction.State state) {
        jdbc.sql("UPDATE deduction SET state = ?, version = version + 1 WHERE order_id = ?")
                .params(state.name(), deduction.orderId())
                .update();
        return deduction.version() + 1;
    }

    @Override
    public String keyOf(Deduction deduction) {
        return deduction.orderId();
    }

    @Override
    public List<Deduction> pageAfter(@Nullable String orderId) {
        return select("order_id > ? ORDER BY order_id LIMIT ?", requireNonNullElse(orderId, ""), Feed.PAGE);
    }

    private List<Deduction> select(String condition, Object... parameters) {
        return jdbc.sql("SELECT * FROM deduction WHERE " + condition)
                .params(parameters)
                .query((row, number) -> new Deduction(
                        row.getString("order_id"),
                        List.of(json.readValue(row.getString("items"), Order.Item[].class)),
                        Deduction.State.valueOf(row.getString("state")),
                        row.getInt("version")))
                .list();
    }
}
