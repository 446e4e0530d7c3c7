package dev.tailbox.wallet;

/** The ways in which money moves between a user's accounts. */
enum Movement {
    DEPOSIT(Account.OUTSIDE, Account.AVAILABLE),
    FREEZE(Account.AVAILABLE, Account.FROZEN),
    RELEASE(Account.FROZEN, Account.AVAILABLE),
    TAKE(Account.FROZEN, Account.SHOP),
    REFUND(Account.SHOP, Account.AVAILABLE);

    enum Account {
        OUTSIDE,
        AVAILABLE,
        FROZEN,
        SHOP
    }

    final Account from;
    final Account to;

    Movement(Account from, Account to) {
        this.from = from;
        this.to = to;
    }

    long effectOn(Account account, long cents) {
        return (account == to ? cents : 0) - (account == from ? cents : 0);
    }
}
