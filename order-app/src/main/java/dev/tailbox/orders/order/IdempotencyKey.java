package dev.tailbox.orders.order;

/** The form of the header {@code Idempotency-Key}. */
public final class IdempotencyKey {
    public static final String PATTERN = "[ -~]{1,128}";
    public static final String RULE = "Idempotency-Key must be 1 to 128 printable ASCII characters";

    private IdempotencyKey() {}
}
