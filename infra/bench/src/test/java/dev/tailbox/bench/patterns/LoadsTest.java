package dev.tailbox.bench.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tailbox.bench.services.job.Call;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LoadsTest {
    private static final long SECOND = 1_000_000;

    @Test
    void aLateEffectLowersTheFinishedRateAndARefusalCountsInNeither() {
        var calls = List.of(
                new Call(1, 0, SECOND / 10, true),
                new Call(2, SECOND / 2, SECOND, true),
                new Call(3, SECOND / 2, SECOND * 7 / 10, false));

        Map<Figure, Double> figures = Loads.figures(calls, Map.of(1L, SECOND, 2L, 4 * SECOND));

        assertThat(figures)
                .containsEntry(Figure.TAKEN_RATE, 2.0)
                .containsEntry(Figure.FINISHED_RATE, 0.5)
                .containsEntry(Figure.REFUSED, 1.0);
        assertThat(figures.get(Figure.CALLER_P50)).isCloseTo(200, withinPercentage(1));
        assertThat(figures.get(Figure.EFFECT_P99)).isCloseTo(3_500, withinPercentage(1));
    }

    @Test
    void aWindowWithNoOrderTakenIsAFailure() {
        assertThatThrownBy(() -> Loads.figures(List.of(new Call(1, 0, SECOND, false)), Map.of()))
                .hasMessageContaining("All 1 orders were refused");
    }
}
