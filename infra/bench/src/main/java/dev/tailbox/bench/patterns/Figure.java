package dev.tailbox.bench.patterns;

/** The columns of the report, in their order. */
enum Figure {
    TAKEN_RATE("orders/s"),
    FINISHED_RATE("finished/s"),
    KEPT("orders kept"),
    UNDONE("orders undone"),
    TAKEN("taken"),
    REFUSED("refused"),
    CALLER_P50("caller p50, ms"),
    CALLER_P99("caller p99, ms"),
    EFFECT_P50("effect p50, ms"),
    EFFECT_P99("effect p99, ms"),
    BACK("process back, s"),
    NEXT_ORDER("next order, s"),
    CONSISTENT("consistent, s"),
    STOLEN("CPU stolen, %");

    private final String title;

    Figure(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }
}
