package dev.tailbox.system.checkout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tailbox.system.checkout.Crowd.Purchase;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Holds the five databases to the crowd's own books. */
record Audit(Market market, Crowd crowd) {

    /** Returns the purchases that ended paid. */
    List<Purchase> everyCheckoutFinished() {
        Set<String> paid = Set.copyOf(market.column("SELECT order_id FROM checkouts.checkout WHERE state = 'PAID'"));
        Set<String> undone =
                Set.copyOf(market.column("SELECT order_id FROM checkouts.checkout WHERE state = 'CANCELLED'"));
        assertThat(crowd.purchases).allMatch(each -> paid.contains(each.orderId()) || undone.contains(each.orderId()));
        assertThat(undone).containsAll(crowd.cancelled);
        assertThat(Set.copyOf(market.column("SELECT id FROM shop.paid_order WHERE status = 'CANCELLED'")))
                .isEqualTo(undone);
        for (String schema : List.of("checkouts", "stock", "wallets", "rewards")) {
            assertThat(market.column("SELECT topic FROM " + schema + ".tailbox_inbox_held"))
                    .as("held in " + schema)
                    .isEmpty();
        }
        return crowd.purchases.stream()
                .filter(each -> paid.contains(each.orderId()))
                .toList();
    }

    void moneyIsConservedAndNothingIsFrozen(List<Purchase> paid) {
        crowd.deposits.forEach((user, deposit) -> {
            long spent = paid.stream()
                    .filter(each -> each.user() == user)
                    .mapToLong(Purchase::cents)
                    .sum();
            assertThat(market.wallet(user)).as("wallet %d", user).containsExactly(deposit - spent, 0L);
            assertThat(ledgerOf(user)).as("ledger %d", user).containsExactly(-deposit, deposit - spent, 0L, spent);
        });
        assertThat(market.sql.count("wallets.payment WHERE state = 'FROZEN'")).isZero();
    }

    void stockIsConserved(List<Purchase> paid) {
        crowd.received.forEach((sku, received) -> {
            long sold = paid.stream()
                    .mapToLong(each -> each.items().getOrDefault(sku, 0))
                    .sum();
            assertThat(market.stock(sku)).as(sku).isEqualTo(received - sold).isNotNegative();
        });
    }

    void pointsEqualThePaidOrders(List<Purchase> paid) {
        assertThat(market.column("SELECT order_id FROM rewards.order_points WHERE NOT revoked"))
                .containsExactlyInAnyOrderElementsOf(
                        paid.stream().map(Purchase::orderId).toList());
        crowd.deposits
                .keySet()
                .forEach(user -> assertThat(market.points(user))
                        .isEqualTo(paid.stream()
                                .filter(each -> each.user() == user)
                                .mapToLong(each -> each.cents() / 100)
                                .sum()));
    }

    private List<Long> ledgerOf(long user) {
        String balance =
                "SELECT SUM(cents * ((to_account = :name) - (from_account = :name))) FROM wallets.ledger_entry WHERE user_id = :user";
        return Stream.of("OUTSIDE", "AVAILABLE", "FROZEN", "SHOP")
                .map(account -> market.sql
                        .jdbc()
                        .sql(balance)
                        .param("name", account)
                        .param("user", user)
                        .query(Long.class)
                        .single())
                .toList();
    }
}
