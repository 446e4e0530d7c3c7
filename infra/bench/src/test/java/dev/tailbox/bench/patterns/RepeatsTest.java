package dev.tailbox.bench.patterns;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class RepeatsTest {
    @Test
    void aQuietMachineUsesNoSpare() {
        assertThat(counted(new Repeats(2, 5), 10, 3, 0)).containsExactly(3.0, 10.0);
    }

    @Test
    void aDisturbedWindowIsReplaced() {
        assertThat(counted(new Repeats(2, 5), 40, 3, 11, 7, 0)).containsExactly(3.0, 7.0);
    }

    @Test
    void whenTheSparesRunOutTheLeastDisturbedCount() {
        assertThat(counted(new Repeats(2, 1), 40, 20, 30, 0)).containsExactly(20.0, 30.0);
    }

    private static List<Double> counted(Repeats repeats, double... stolen) {
        var windows = DoubleStream.of(stolen).iterator();
        return repeats.quietest(() -> Map.of(Figure.STOLEN, windows.next())).stream()
                .map(figures -> figures.get(Figure.STOLEN))
                .toList();
    }
}
