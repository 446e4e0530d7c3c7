package dev.tailbox.relay.trace;

import dev.tailbox.relay.trace.Trace.Outcome;
import dev.tailbox.relay.trace.Trace.Stage;
import dev.tailbox.relay.trace.Trace.State;
import dev.tailbox.relay.trace.Trace.Step;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Turns evidence into an answer. It says "never written" only after a search that left nothing out. */
record Diagnosis(Query query, Evidence evidence) {
    Trace trace() {
        List<Journey> journeys = evidence.topics().stream()
                .filter(topic -> query.topic() == null || topic.equals(query.topic()))
                .map(topic -> new Journey(evidence, topic))
                .sorted(Comparator.comparing(Journey::verdict, Verdict.WORST_FIRST))
                .toList();
        Verdict verdict =
                withFindings(journeys.isEmpty() ? absent() : journeys.get(0).verdict());
        List<Trace.Message> messages = journeys.isEmpty()
                ? List.of(new Trace.Message(query.topic(), verdict.state(), null, placesSearched(), List.of()))
                : journeys.stream().map(Journey::message).toList();
        String findingsIn = evidence.findings.stream()
                .min(Comparator.comparing(finding -> !finding.isOpen()))
                .map(finding -> finding.consumer())
                .orElse(null);
        return new Trace(
                query.bizKey(), verdict.state(), verdict.sentence(), messages, findings(), findingsIn, evidence.gaps());
    }

    private Verdict absent() {
        String subject = "No message with this biz_key" + (query.topic() == null ? "" : " on " + query.topic());
        if (!query.bizKey().equals(query.bizKey().strip())) {
            return new Verdict(
                    State.NOT_FOUND,
                    subject + " was found, and it begins or ends with a space",
                    "keys are exact, so search without it");
        }
        if (evidence.hasGap(Stage.OUTBOX) || evidence.hasGap(Stage.KAFKA)) {
            return new Verdict(
                    State.NOT_FOUND,
                    subject + " was found, but the search was not complete",
                    "go through what could not be checked");
        }
        return new Verdict(
                State.NEVER_WRITTEN,
                subject + " was ever written",
                "check its exact spelling, then whether the writer's transaction appended it and committed");
    }

    /** A finding is the next step where the message's own way offers none. */
    private Verdict withFindings(Verdict verdict) {
        return evidence.findings.stream()
                .filter(finding -> finding.isOpen() && verdict.state().compareTo(State.READ) >= 0)
                .findFirst()
                .map(finding -> new Verdict(
                        verdict.state(),
                        "%s, and reconciliation has found %s".formatted(verdict.fact(), finding.kind()),
                        "see that finding in " + finding.consumer()))
                .orElse(verdict);
    }

    private List<Step> placesSearched() {
        Set<String> topics = evidence.searchedTopics;
        return List.of(
                nothing(Stage.OUTBOX, "No row was found waiting, parked, archived or discarded."),
                nothing(
                        Stage.KAFKA,
                        topics.isEmpty()
                                ? "No topic was there to search."
                                : "No record was found in " + String.join(", ", topics) + "."),
                nothing(Stage.CONSUMER, "No consumer has reported it."));
    }

    private Step nothing(Stage stage, String text) {
        return new Step(stage, evidence.hasGap(stage) ? Outcome.UNCHECKED : Outcome.NOTHING, text);
    }

    private List<Step> findings() {
        if (evidence.findings.isEmpty()) {
            boolean asked = !evidence.hasGap(Stage.CONSUMER) && !evidence.hasGap(Stage.RECONCILIATION);
            return List.of(new Step(
                    Stage.RECONCILIATION,
                    asked ? Outcome.NOTHING : Outcome.UNCHECKED,
                    asked
                            ? "No finding about it was reported."
                            : "Not every consumer could be asked for its findings."));
        }
        return evidence.findings.stream()
                .map(finding -> new Step(
                        Stage.RECONCILIATION,
                        finding.isOpen() ? Outcome.FAILED : Outcome.PASSED,
                        "%s found %s. The finding is %s."
                                .formatted(
                                        finding.consumer(),
                                        finding.kind(),
                                        finding.state().toLowerCase(Locale.ROOT)),
                        finding.detail()))
                .toList();
    }
}
