package dev.tailbox.relay.binlog;

import dev.tailbox.relay.flow.CatchUpCause;
import dev.tailbox.relay.flow.Reason;

/** The stream cannot be believed from here on. The next term catches up from the table, past this event. */
final class UntrustedBinlog extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final CatchUpCause catchUp;

    UntrustedBinlog(CatchUpCause catchUp, String text) {
        super(text);
        this.catchUp = catchUp;
    }

    Reason reason() {
        return Reason.untrusted(catchUp, String.valueOf(getMessage()));
    }
}
