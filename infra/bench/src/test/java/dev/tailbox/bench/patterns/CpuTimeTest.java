package dev.tailbox.bench.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CpuTimeTest {
    @Test
    void stolenTimeIsAShareOfTheWindowWithGuestsCountedOnce() {
        var before = CpuTime.parse("cpu  1000 0 500 9000 10 0 5 700 0 0");
        var after = CpuTime.parse("cpu  1100 0 520 9030 10 0 5 750 80 0");

        assertThat(after.percentStolenSince(before)).isEqualTo(25);
    }
}
