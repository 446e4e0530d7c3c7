package dev.tailbox.relay.trace;

import static java.util.Objects.requireNonNullElse;

import dev.tailbox.relay.operator.ActionLog;
import dev.tailbox.relay.operator.ParkedList;
import dev.tailbox.relay.outbox.TopicNames;
import dev.tailbox.relay.trace.Trace.Outcome;
import dev.tailbox.relay.trace.Trace.Stage;
import dev.tailbox.relay.trace.Trace.State;
import dev.tailbox.relay.trace.Trace.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads from the evidence how far the message of one topic has come. */
final class Journey {
    private final Evidence evidence;
    private final String topic;
    private final String subject;
    private final List<Evidence.Copy> copies;
    private final List<Evidence.Standing> standings;
    private final List<Step> steps = new ArrayList<>();
    private final List<Verdict> verdicts = new ArrayList<>();

    Journey(Evidence evidence, String topic) {
        this.evidence = evidence;
        this.topic = topic;
        subject = TopicNames.isLegal(topic) ? "The message on " + topic : "The message";
        copies = evidence.copies.stream()
                .filter(copy -> copy.topic().equals(topic))
                .toList();
        standings = evidence.standings.stream()
                .filter(standing -> standing.topic().equals(topic))
                .toList();
        boolean delivered = !copies.isEmpty() || standings.stream().anyMatch(Evidence.Standing::isKnown);
        throughOutbox(delivered);
        throughKafka(delivered);
        if (delivered) {
            throughGroups();
        }
    }

    Verdict verdict() {
        return verdicts.stream().min(Verdict.WORST_FIRST).orElseThrow();
    }

    Trace.Message message() {
        return new Trace.Message(topic, verdict().state(), verdict().consumer(), steps, copies);
    }

    private void throughOutbox(boolean delivered) {
        evidence.parked.stream()
                .filter(blocked -> isOurs(blocked.row().topic()))
                .forEach(this::parked);
        evidence.discards.stream()
                .filter(discard -> isOurs(discard.topic()))
                .forEach(discard -> discarded(discard, delivered));
        evidence.ownRows().filter(row -> row.topic().equals(topic)).forEach(row -> inTable(row, delivered));
        if (steps.isEmpty()) {
            steps.add(
                    evidence.hasGap(Stage.OUTBOX)
                            ? new Step(
                                    Stage.OUTBOX,
                                    Outcome.UNCHECKED,
                                    "It was not found in the part of MySQL that was searched.")
                            : new Step(
                                    Stage.OUTBOX, Outcome.PASSED, "No row is left in the outbox, and none is parked."));
        }
    }

    private boolean isOurs(@Nullable String other) {
        return topic.equals(requireNonNullElse(other, ""));
    }

    private void parked(Evidence.Blocked blocked) {
        ParkedList.Parked row = blocked.row();
        ParkedList.Parked behind = blocked.behind();
        String place = "Row %s of %s is parked".formatted(row.rowId(), row.outbox());
        if (behind == null) {
            steps.add(new Step(
                    Stage.OUTBOX,
                    Outcome.FAILED,
                    "%s, after %s.".formatted(place, counted(row.attempts(), "attempt")),
                    row.reason()));
            verdicts.add(new Verdict(
                    State.PARKED,
                    subject + " is parked, because Kafka cannot take it",
                    "mend the cause and retry it, send it to another topic, or discard it"));
        } else {
            steps.add(new Step(
                    Stage.OUTBOX,
                    Outcome.FAILED,
                    "%s behind row %s, which has the same key and the biz_key %s."
                            .formatted(place, behind.rowId(), behind.bizKey()),
                    behind.reason()));
            verdicts.add(new Verdict(
                    State.PARKED,
                    "%s is parked behind row %s, which Kafka cannot take".formatted(subject, behind.rowId()),
                    "deal with that row, and this one follows"));
        }
    }

    private void discarded(ActionLog.Recorded discard, boolean delivered) {
        steps.add(new Step(
                Stage.OUTBOX,
                delivered ? Outcome.NOTHING : Outcome.FAILED,
                "Row %s of %s was parked, and %s discarded it at %s."
                        .formatted(discard.item(), discard.target(), discard.actor(), discard.at()),
                discard.note()));
        if (!delivered) {
            verdicts.add(new Verdict(
                    State.DISCARDED,
                    "%s was discarded by %s before it reached Kafka".formatted(subject, discard.actor()),
                    "if it is needed, write it again with the payload that the record of actions keeps"));
        }
    }

    private void inTable(Evidence.Row row, boolean delivered) {
        String place = "Row %s of %s".formatted(row.id(), row.outbox());
        if (!row.owed()) {
            steps.add(new Step(Stage.OUTBOX, Outcome.PASSED, place + " is not owed: its status is not 0."));
            if (!delivered) {
                verdicts.add(new Verdict(
                        State.NOT_OWED,
                        subject + " is marked as done in its table, but was not found in Kafka",
                        "search from the time when it was written, or set its status to 0 to send it again"));
            }
        } else if (copies.stream().anyMatch(copy -> row.id().equals(copy.rowId()))) {
            steps.add(new Step(Stage.OUTBOX, Outcome.PASSED, place + " has been sent, and is still in the table."));
        } else {
            steps.add(new Step(Stage.OUTBOX, Outcome.PENDING, place + " is waiting to be sent.", row.detail()));
            verdicts.add(waiting(row));
        }
    }

    private Verdict waiting(Evidence.Row row) {
        String fact = subject + " is waiting in " + row.outbox();
        return switch (row.obstacle()) {
            case PAUSED -> new Verdict(State.WAITING, fact + ", which is paused", "resume the outbox");
            case NO_RELAY ->
                new Verdict(State.WAITING, fact + ", which no relay is serving", "mend what the relay's health names");
            case OTHER_TOPIC ->
                new Verdict(
                        State.WAITING,
                        fact + ", and its topic is not among this relay's",
                        "check the relay or poller that serves that topic");
            case NONE ->
                new Verdict(
                        State.WAITING,
                        fact + ", which a relay is serving",
                        "check the active relay's lag; a row that the binlog did not show goes with the next sweep");
        };
    }

    private void throughKafka(boolean delivered) {
        for (Evidence.Copy copy : copies) {
            steps.add(new Step(
                    Stage.KAFKA,
                    Outcome.PASSED,
                    "It is in partition %d at offset %d, since %s%s."
                            .formatted(
                                    copy.partition(),
                                    copy.offset(),
                                    copy.at(),
                                    copy.archived() ? ", says the archive" : "")));
        }
        if (copies.isEmpty() && (delivered || evidence.hasGap(Stage.KAFKA))) {
            steps.add(new Step(
                    Stage.KAFKA, Outcome.UNCHECKED, "It was not found in the part of Kafka that was searched."));
        } else if (copies.isEmpty()) {
            steps.add(new Step(Stage.KAFKA, Outcome.NOTHING, "It is not in Kafka."));
        }
    }

    private void throughGroups() {
        var names = new TreeSet<String>();
        evidence.groups.stream().filter(group -> group.reads(topic)).forEach(group -> names.add(group.name()));
        standings.forEach(standing -> names.add(standing.group()));
        for (String name : names) {
            var reception = new Reception(evidence, topic, name, copies);
            steps.addAll(reception.steps());
            verdicts.add(reception.verdict(subject));
        }
        if (names.isEmpty() && evidence.hasGap(Stage.GROUP)) {
            steps.add(new Step(Stage.GROUP, Outcome.UNCHECKED, "The consumer groups could not be read."));
            verdicts.add(new Verdict(State.IN_KAFKA, subject + " is in Kafka", "check its consumers by hand"));
        } else if (names.isEmpty()) {
            steps.add(new Step(Stage.GROUP, Outcome.NOTHING, "No group that the relay can see reads this topic."));
            verdicts.add(new Verdict(
                    State.IN_KAFKA,
                    subject + " is in Kafka, where no consumer group reads it",
                    "start the consumer, and check the topic that it subscribes to"));
        }
    }

    static String counted(long count, String thing) {
        return count + " " + thing + (count == 1 ? "" : "s");
    }
}
