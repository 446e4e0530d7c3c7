package dev.tailbox.relay.binlog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tailbox.relay.Rows;
import dev.tailbox.relay.flow.CatchUpCause;
import dev.tailbox.relay.flow.Ending;
import dev.tailbox.relay.flow.Mark;
import dev.tailbox.relay.flow.Position;
import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.flow.Window;
import dev.tailbox.relay.metrics.Meters;
import dev.tailbox.relay.mysql.ServerClock;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionsTest {
    private static final Position SAVED = new Position("binlog.000002", 400, 1_000);
    private static final Position NEXT = new Position("binlog.000002", 900, 2_000);

    private final Window window = new Window(Long.MAX_VALUE, () -> {});
    private final HandOff handOff = new HandOff(window, new Ending(), new ServerClock());
    private final AtomicInteger sweeps = new AtomicInteger();
    private final Transactions transactions = new Transactions(
            new Capture(null, 1, SAVED, List.of(Rows.TABLE), null, "owner", 1_000),
            handOff,
            new Meters(new SimpleMeterRegistry()),
            sweeps::incrementAndGet);

    @Test
    void anotherTransactionAtTheSavedOffsetIsAnotherHistory() {
        assertThatThrownBy(() -> transactions.begin(new Position(SAVED.file(), SAVED.offset(), 1_001)))
                .isInstanceOfSatisfying(
                        UntrustedBinlog.class,
                        e -> assertThat(e.reason().catchUp()).isEqualTo(CatchUpCause.BINLOG_GONE));
    }

    @Test
    void aStreamThatStartsInsideATransactionIsAnotherHistory() {
        assertThatThrownBy(transactions::commit).isInstanceOf(UntrustedBinlog.class);
    }

    @Test
    void aPositionIsMarkedOnlyWhenItsTransactionHasEnded() {
        resume();
        transactions.statement("BEGIN");
        assertThat(marked()).isEmpty();

        transactions.commit();
        assertThat(marked()).containsExactly(NEXT);
    }

    @Test
    void nothingIsMarkedAfterAFailure() {
        resume();
        handOff.stop(Reason.binlogFailed("lost"));

        transactions.commit();

        assertThat(marked()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE outbox_message ADD tenant INT",
                "/* gh-ost */ rename table `shop`.`OUTBOX_MESSAGE` to old, new to outbox_message",
                "TRUNCATE\nshop.outbox_message"
            })
    void ddlOnAnOutboxEndsTheStream(String ddl) {
        resume();

        assertThatThrownBy(() -> transactions.statement(ddl)).isInstanceOf(UntrustedBinlog.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE outbox_message_old ADD tenant INT",
                "GRANT SELECT ON shop.outbox_message TO auditor",
                "ANALYZE TABLE outbox_message",
                "SOME STATEMENT OF A LATER MYSQL"
            })
    void otherStatementsPass(String statement) {
        resume();

        transactions.statement(statement);
        transactions.begin(new Position(NEXT.file(), 1_500, 3_000));

        assertThat(marked()).containsExactly(NEXT);
    }

    @Test
    void anInsertInStatementFormatAsksForASweepOnceItHasCommitted() {
        resume();
        transactions.statement("BEGIN");
        transactions.statement("INSERT INTO outbox_message VALUES (1)");
        assertThat(sweeps).hasValue(0);

        transactions.commit();
        assertThat(sweeps).hasValue(1);
    }

    private void resume() {
        transactions.begin(SAVED);
        transactions.commit();
        transactions.begin(NEXT);
    }

    private List<Position> marked() {
        handOff.flush();
        return window.takeSettled(10).stream()
                .map(entry -> ((Mark) entry).position())
                .toList();
    }
}
