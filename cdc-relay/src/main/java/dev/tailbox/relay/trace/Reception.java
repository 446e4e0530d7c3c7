package dev.tailbox.relay.trace;

import static java.util.Objects.requireNonNullElse;

import dev.tailbox.relay.trace.Trace.Outcome;
import dev.tailbox.relay.trace.Trace.Stage;
import dev.tailbox.relay.trace.Trace.State;
import dev.tailbox.relay.trace.Trace.Step;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one group has made of a delivered message. The inbox's word counts for more than the group's offset. */
final class Reception {
    private final String name;
    private final String topic;
    private final @Nullable Group group;
    private final Evidence.@Nullable Standing standing;
    private final boolean groupsKnown;
    private final boolean passed;

    Reception(Evidence evidence, String topic, String name, List<Evidence.Copy> copies) {
        this.name = name;
        this.topic = topic;
        Group seen = evidence.groups.stream()
                .filter(other -> other.name().equals(name))
                .findFirst()
                .orElse(null);
        group = seen;
        // Several services can share a group's work, each with a database of its own.
        standing = evidence.standings.stream()
                .filter(other -> other.group().equals(name) && other.topic().equals(topic))
                .max(Comparator.comparing(Evidence.Standing::isKnown))
                .orElse(null);
        groupsKnown = !evidence.hasGap(Stage.GROUP);
        passed = (standing != null && standing.isKnown())
                || (seen != null && copies.stream().anyMatch(seen::hasPassed));
    }

    List<Step> steps() {
        return List.of(groupStep(), consumerStep());
    }

    private Step groupStep() {
        if (group == null) {
            return new Step(
                    Stage.GROUP,
                    Outcome.UNCHECKED,
                    groupsKnown
                            ? "Kafka shows the relay no group %s on this topic.".formatted(name)
                            : "The group %s could not be read.".formatted(name));
        }
        Outcome behind = group.members() == 0 ? Outcome.FAILED : Outcome.PENDING;
        return new Step(
                Stage.GROUP,
                passed ? Outcome.PASSED : behind,
                "%s has %s it. It has %s, and a lag of %d on this topic."
                        .formatted(
                                name,
                                passed ? "reached" : "not reached",
                                group.members() == 0 ? "no members" : Journey.counted(group.members(), "member"),
                                group.lagOn(topic)));
    }

    private Step consumerStep() {
        if (standing == null) {
            return new Step(Stage.CONSUMER, Outcome.UNCHECKED, "No consumer has answered for " + name + ".");
        }
        String who = standing.consumer();
        String attempts = Journey.counted(standing.attempts(), "attempt");
        return switch (standing.status()) {
            case "CONSUMED" -> new Step(Stage.CONSUMER, Outcome.PASSED, who + " has applied it.");
            case "RETRYING" ->
                new Step(
                        Stage.CONSUMER,
                        Outcome.PENDING,
                        "%s is retrying it, after %s.".formatted(who, attempts),
                        standing.error());
            case "WAITING" ->
                new Step(
                        Stage.CONSUMER,
                        Outcome.PENDING,
                        "%s holds it behind %s, which has the same key."
                                .formatted(who, requireNonNullElse(standing.behind(), "a message")),
                        standing.error());
            case "DEAD" ->
                new Step(
                        Stage.CONSUMER,
                        Outcome.FAILED,
                        "%s gave up on it, after %s.".formatted(who, attempts),
                        standing.error());
            case "DISCARDED" ->
                new Step(
                        Stage.CONSUMER,
                        Outcome.FAILED,
                        "It was a dead letter of %s, and was discarded.".formatted(who));
            default ->
                new Step(Stage.CONSUMER, passed ? Outcome.FAILED : Outcome.NOTHING, who + " has no record of it.");
        };
    }

    Verdict verdict(String subject) {
        if (standing == null) {
            return passed
                    ? new Verdict(
                            State.READ,
                            "%s has been read by %s, which could not be asked whether it applied it"
                                    .formatted(subject, name),
                            "look in that service")
                    : unreached(subject);
        }
        String who = standing.consumer();
        String of = subject + " %s " + name.replace("%", "%%");
        return switch (standing.status()) {
            case "CONSUMED" ->
                new Verdict(State.CONSUMED, of.formatted("was applied by"), "there is nothing to do", who);
            case "RETRYING" ->
                new Verdict(
                        State.RETRYING,
                        of.formatted("has failed and is being retried by"),
                        "mend the cause of its error before it runs out of attempts",
                        who);
            case "WAITING" ->
                new Verdict(
                        State.HELD,
                        of.formatted("waits behind an earlier one with its key in"),
                        "deal with that message, and this one follows",
                        who);
            case "DEAD" ->
                new Verdict(
                        State.DEAD,
                        of.formatted("is a dead letter of"),
                        "mend the cause of its error and replay it, or discard it",
                        who);
            case "DISCARDED" ->
                new Verdict(
                        State.DISCARDED,
                        of.formatted("was discarded as a dead letter of"),
                        "if it is needed, write it again",
                        who);
            default ->
                passed
                        ? new Verdict(
                                State.SKIPPED,
                                of.formatted("was passed, with no record of it, by"),
                                "check whether its offsets were moved or the inbox has pruned the record",
                                who)
                        : unreached(subject);
        };
    }

    private Verdict unreached(String subject) {
        if (group == null) {
            return new Verdict(
                    State.IN_KAFKA,
                    "%s is in Kafka, and %s has not applied it".formatted(subject, name),
                    "check that consumer's health");
        }
        return group.members() == 0
                ? new Verdict(
                        State.CONSUMER_STOPPED,
                        "%s is in Kafka, but the group %s has stopped before it".formatted(subject, name),
                        "start that consumer")
                : new Verdict(
                        State.IN_KAFKA,
                        "%s is in Kafka, and %s has yet to reach it, with a lag of %d"
                                .formatted(subject, name, group.lagOn(topic)),
                        "wait, and check that consumer's health if the lag does not fall");
    }
}
