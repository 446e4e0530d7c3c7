package dev.tailbox.relay.binlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tailbox.relay.flow.CatchUpCause;
import dev.tailbox.relay.flow.Mark;
import dev.tailbox.relay.flow.Position;
import dev.tailbox.relay.metrics.Meters;
import dev.tailbox.relay.outbox.OutboxRow;
import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns the binlog's transactions into rows and marks, and decides whether the stream can be believed. */
final class Transactions {
    private static final Logger LOG = LoggerFactory.getLogger(Transactions.class);
    /** Statements that name a table and change neither its columns nor its rows. */
    private static final Pattern HARMLESS =
            Pattern.compile("(?i)\\s*(ANALYZE|FLUSH|GRANT|OPTIMIZE|REVOKE|SAVEPOINT|ROLLBACK TO)\\b");

    private final Capture capture;
    private final HandOff handOff;
    private final OpenRows rows;
    private final Meters meters;
    private final Runnable onHiddenRows;
    private final Pattern outboxNames;
    private @Nullable Position current;
    private boolean alreadySettled;
    private boolean inBody;
    private boolean hidesRows;
    private boolean warnedOfRowImage;
    private long beat;
    private String gtidSet = "";

    Transactions(Capture capture, HandOff handOff, Meters meters, Runnable onHiddenRows) {
        this.capture = capture;
        this.handOff = handOff;
        rows = new OpenRows(handOff, capture.maxBytes());
        this.meters = meters;
        this.onHiddenRows = onHiddenRows;
        outboxNames = Pattern.compile(
                capture.outboxes().stream()
                        .map(outbox -> Pattern.quote(outbox.name().table()))
                        .collect(Collectors.joining("|", "(?<![\\w$])(?:", ")(?![\\w$])")),
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }

    void begin(Position position) {
        boolean proof = current == null && !capture.from().isFresh();
        if (proof && !position.equals(capture.from())) {
            throw anotherHistory();
        }
        if (current != null) {
            commit(); // DDL has no commit event
        }
        current = position;
        alreadySettled = proof;
    }

    void commit() {
        Position position = open();
        if (!alreadySettled) {
            rows.handOver();
            handOff.add(new Mark(position, beat, gtidSet));
        }
        if (hidesRows) {
            onHiddenRows.run();
        }
        alreadySettled = true;
        inBody = false;
        hidesRows = false;
    }

    void statement(String sql) {
        open();
        if (sql.equals("BEGIN") || sql.startsWith("XA START")) {
            inBody = true;
        } else if (sql.equals("COMMIT") || sql.equals("ROLLBACK")) {
            commit();
        } else if (!alreadySettled && !HARMLESS.matcher(sql).lookingAt()) {
            Matcher named = outboxNames.matcher(sql);
            if (inBody) {
                hidesRows |= named.find();
            } else if (named.find()) {
                // The statement itself is not logged: it can hold a password.
                throw new UntrustedBinlog(
                        CatchUpCause.TABLE_CHANGED,
                        "A DDL statement at %s names %s.".formatted(current, named.group()));
            }
        }
    }

    void insert(Inserts inserts) {
        long commitMicros = open().commitMicros();
        if (alreadySettled) {
            return;
        }
        RowImages images = inserts.images();
        if (images == null) {
            inserts.rows().forEach(this::heartbeat);
            return;
        }
        int[] places = images.places(inserts.included());
        for (Serializable[] values : inserts.rows()) {
            OutboxRow row = images.rowOf(values, places);
            if (row != null) {
                rows.add(row, commitMicros);
            }
        }
        if (!images.isWhole(inserts.included())) {
            countIncomplete(images, inserts.rows().size());
        }
    }

    void update(Updates updates) {
        long commitMicros = open().commitMicros();
        if (alreadySettled) {
            return;
        }
        if (updates.changes() == null) {
            throw new UntrustedBinlog(
                    CatchUpCause.UNREADABLE,
                    "A writer inserts into %s and updates it, and its settings leave part of the rows out of the binlog."
                            .formatted(updates.images().table().name()));
        }
        updates.changes().forEach(change -> rows.apply(change, commitMicros));
    }

    private void countIncomplete(RowImages images, int count) {
        meters.incomplete(count);
        if (!warnedOfRowImage) {
            warnedOfRowImage = true;
            LOG.warn(
                    "A writer of {} has a binlog_row_image other than FULL. Its rows are delivered, with the columns'"
                            + " defaults for what the binlog leaves out.",
                    images.table().name());
        }
    }

    /** The columns of tailbox_heartbeat are outbox, owner, beat and gtid_set. */
    private void heartbeat(Serializable[] values) {
        gtidSet = new String((byte[]) values[3], UTF_8).replace("\n", "");
        if (new String((byte[]) values[1], UTF_8).equals(capture.owner())) {
            beat = (Long) values[2];
        }
    }

    private Position open() {
        if (current == null) {
            throw anotherHistory();
        }
        return current;
    }

    private UntrustedBinlog anotherHistory() {
        return new UntrustedBinlog(
                CatchUpCause.BINLOG_GONE,
                "The binlog at %s is not the one that was read before.".formatted(capture.from()));
    }
}
