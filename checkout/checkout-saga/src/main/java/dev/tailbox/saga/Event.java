package dev.tailbox.saga;

/** What can happen to a checkout. The wallet and the stock service reply with these names. */
enum Event {
    ORDER_PLACED,
    ORDER_CANCELLED,
    TIMED_OUT,
    MONEY_FROZEN,
    MONEY_REFUSED,
    MONEY_EXPIRED,
    MONEY_TAKEN,
    MONEY_RETURNED,
    STOCK_DEDUCTED,
    STOCK_REFUSED,
    STOCK_RETURNED
}
