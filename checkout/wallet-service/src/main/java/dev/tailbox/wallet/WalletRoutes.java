package dev.tailbox.wallet;

import static java.util.Objects.requireNonNullElse;

import dev.tailbox.operator.OperatorRoutes;
import dev.tailbox.operator.Requests;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Shows a wallet and its ledger, and pays money in. */
@OperatorRoutes
@RequestMapping("/api/v1/wallets")
class WalletRoutes {

    private static final long MAX_DEPOSIT_CENTS = 100_000_000_000L;

    record Deposit(@Nullable String depositId, @Nullable Long cents) {}

    private final Ledger ledger;

    WalletRoutes(Ledger ledger) {
        this.ledger = ledger;
    }

    @GetMapping("/{userId}")
    Ledger.Wallet show(@PathVariable long userId) {
        return ledger.find(userId)
                .orElseThrow(() -> Requests.notFound("User " + userId + " has no wallet. A deposit opens one."));
    }

    @GetMapping("/{userId}/entries")
    List<Ledger.Entry> entries(@PathVariable long userId, @RequestParam @Nullable Long before) {
        return ledger.entriesBefore(userId, requireNonNullElse(before, Long.MAX_VALUE));
    }

    @PostMapping("/{userId}/deposits")
    Ledger.Wallet deposit(@PathVariable long userId, @RequestBody Deposit deposit) {
        try {
            ledger.deposit(
                    Requests.inRange("userId", userId, 1, Long.MAX_VALUE),
                    Requests.key("depositId", deposit.depositId()),
                    Requests.inRange("cents", deposit.cents(), 1, MAX_DEPOSIT_CENTS));
        } catch (DuplicateKeyException e) {
            throw Requests.conflict("This depositId was first sent with another user or amount. Use a new one.");
        }
        return show(userId);
    }
}
