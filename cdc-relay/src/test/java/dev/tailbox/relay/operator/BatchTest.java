package dev.tailbox.relay.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class BatchTest {
    @Property(seed = "6", tries = 100)
    void batchesKeepEveryRowInOrderAndStaySmall(
            @ForAll @Size(max = 300) List<@IntRange(max = 22) Integer> powers, @ForAll boolean tiny) {
        var members = IntStream.range(0, powers.size())
                .mapToObj(i -> new Batch.Member(i, "shop.outbox", tiny ? 1 : 1L << powers.get(i)))
                .toList();

        List<Batch> batches = Batch.of(null, members);

        assertThat(batches.stream().flatMap(batch -> batch.sequence().stream()))
                .containsExactlyElementsOf(
                        members.stream().map(Batch.Member::seq).toList());
        assertThat(batches).allSatisfy(batch -> {
            long bytes = batch.sequence().stream()
                    .mapToLong(seq -> members.get(seq.intValue()).size())
                    .sum();
            assertThat(batch.sequence()).hasSizeBetween(1, bytes > 2 << 20 ? 1 : 100);
        });
    }
}
