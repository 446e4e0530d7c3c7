package dev.tailbox.relay.mysql;

import java.sql.SQLException;

/** The server errors that the relay tells apart. */
public enum MySqlError {
    NO_SUCH_TABLE(1146),
    TABLE_ACCESS_DENIED(1142),
    COLUMN_ACCESS_DENIED(1143),
    SYNTAX(1064),
    READ_ONLY(1290),
    LOCK_WAIT_TIMEOUT(1205),
    LOCK_NOWAIT(3572),
    CHECK_VIOLATED(3819);

    private final int code;

    MySqlError(int code) {
        this.code = code;
    }

    public boolean caused(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException sql && sql.getErrorCode() == code) {
                return true;
            }
        }
        return false;
    }
}
