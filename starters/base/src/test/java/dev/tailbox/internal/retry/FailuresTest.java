package dev.tailbox.internal.retry;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FailuresTest {

    @Test
    void aMessageCannotForgeALogLineOrFillTheColumn() {
        Exception failure = new IllegalStateException("bad\r\nINFO all is well" + "x".repeat(100_000));
        for (int i = 0; i < 10; i++) {
            failure = new IllegalArgumentException(failure);
        }

        assertThat(Failures.summary(failure))
                .contains("IllegalStateException: bad INFO")
                .hasLineCount(1);
        assertThat(Failures.report(failure)).hasSizeLessThanOrEqualTo(8000);
    }
}
