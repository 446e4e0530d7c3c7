package dev.tailbox.wallet;

import dev.tailbox.wallet.Movement.Account;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** The only place where money moves. An entry and the balances that it changes commit together. */
@Component
class Ledger {

    record Wallet(long userId, long availableCents, long frozenCents) {}

    record Entry(long id, long userId, Movement movement, String reference, long cents) {}

    private final JdbcClient jdbc;

    Ledger(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Opens the wallet if need be. A repeat changes nothing; an id that another deposit has is a duplicate key. */
    @Transactional
    void deposit(long userId, String depositId, long cents) {
        jdbc.sql("INSERT INTO wallet (user_id) VALUES (?) ON DUPLICATE KEY UPDATE user_id = user_id")
                .param(userId)
                .update();
        // That has locked the wallet, so a repeat sees its first request here.
        if (findDeposit(depositId)
                .filter(first -> first.userId() == userId && first.cents() == cents)
                .isEmpty()) {
            book(Movement.DEPOSIT, userId, depositId, cents);
        }
    }

    /** MySQL refuses a second such movement for the reference, and a balance below zero. */
    void book(Movement movement, long userId, String reference, long cents) {
        jdbc.sql(
                        "UPDATE wallet SET available_cents = available_cents + ?, frozen_cents = frozen_cents + ? WHERE user_id = ?")
                .params(movement.effectOn(Account.AVAILABLE, cents), movement.effectOn(Account.FROZEN, cents), userId)
                .update();
        jdbc.sql("""
                        INSERT INTO ledger_entry (user_id, movement, reference, from_account, to_account, cents)
                        VALUES (?, ?, ?, ?, ?, ?)""")
                .params(userId, movement.name(), reference, movement.from.name(), movement.to.name(), cents)
                .update();
    }

    long lockAvailable(long userId) {
        return jdbc.sql("SELECT available_cents FROM wallet WHERE user_id = ? FOR UPDATE")
                .param(userId)
                .query(Long.class)
                .optional()
                .orElse(0L);
    }

    Optional<Wallet> find(long userId) {
        return jdbc.sql("SELECT * FROM wallet WHERE user_id = ?")
                .param(userId)
                .query(Wallet.class)
                .optional();
    }

    List<Entry> entriesBefore(long userId, long id) {
        return jdbc.sql("SELECT * FROM ledger_entry WHERE user_id = ? AND id < ? ORDER BY id DESC LIMIT 100")
                .params(userId, id)
                .query(Entry.class)
                .list();
    }

    private Optional<Entry> findDeposit(String depositId) {
        return jdbc.sql("SELECT * FROM ledger_entry WHERE reference = ? AND movement = 'DEPOSIT'")
                .param(depositId)
                .query(Entry.class)
                .optional();
    }
}
