package dev.tailbox.relay.cli;

import java.util.List;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Settings that the relay refuses to start with. */
final class WrongSettings extends RuntimeException {
    private static final long serialVersionUID = 1L;

    WrongSettings(List<String> problems) {
        super(String.join(System.lineSeparator(), problems));
    }

    /** Has Spring Boot print the message in place of a stack trace. */
    static final class Analyzer extends AbstractFailureAnalyzer<WrongSettings> {
        @Override
        protected FailureAnalysis analyze(Throwable failure, WrongSettings cause) {
            return new FailureAnalysis(
                    String.valueOf(cause.getMessage()), "Correct the settings. --help lists the main ones.", cause);
        }
    }
}
