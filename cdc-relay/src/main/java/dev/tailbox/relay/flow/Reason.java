package dev.tailbox.relay.flow;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/**
 * Why a term ends.
 *
 * @param catchUp set if the next term must not trust the saved position
 */
public record Reason(Kind kind, String text, @Nullable CatchUpCause catchUp) {
    private static final int ER_PLUGIN_IS_NOT_LOADED = 1524;

    /** How the term ends. */
    public enum Kind {
        /** Nothing is broken: what is in flight is finished and checkpointed first. */
        PLANNED,
        BINLOG_FAILED,
        FAILED
    }

    public static Reason planned(String text) {
        return new Reason(Kind.PLANNED, text, null);
    }

    public static Reason untrusted(CatchUpCause cause, String text) {
        return new Reason(Kind.PLANNED, text, cause);
    }

    public static Reason binlogFailed(String text) {
        return new Reason(Kind.BINLOG_FAILED, text, null);
    }

    public static Reason failed(String text) {
        return new Reason(Kind.FAILED, text, null);
    }

    /** The one line of a failure that tells an operator something. Outer layers add whole statements, so not those. */
    public static String describe(Throwable failure) {
        Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
        String message = root.getMessage() == null
                ? ""
                : root.getMessage().lines().findFirst().orElse("");
        if (message.contains("JAAS config")) {
            // Kafka quotes the word at which it stumbled, and that can be part of the password.
            return "sasl.jaas.config is malformed. Quote its values, and end it with a semicolon";
        }
        if (root instanceof SQLException sql && sql.getErrorCode() == ER_PLUGIN_IS_NOT_LOADED) {
            // MySQL gives an unknown user a login plugin at random, and 8.4 can draw one that is turned off.
            return message + ". Either spring.datasource.username names no user, or that user needs another plugin";
        }
        String text = root instanceof SQLException ? message : root.getClass().getSimpleName() + " " + message;
        return text.strip().replaceAll("\\.+$", "");
    }
}
