package dev.tailbox.relay.console;

import dev.tailbox.relay.flow.Reason;
import dev.tailbox.relay.mysql.MySqlError;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.transaction.TransactionException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Says what went wrong with MySQL in one line, with no statement in it. */
@RestControllerAdvice
class MySqlFailures {
    @ExceptionHandler({DataAccessException.class, TransactionException.class})
    ProblemDetail failed(RuntimeException failure) {
        String detail = MySqlError.LOCK_WAIT_TIMEOUT.caused(failure)
                ? "Another transaction holds a row that this needs. Try again; what is done already is not done twice."
                : "The relay cannot use MySQL: " + Reason.describe(failure) + ".";
        return ProblemDetail.forStatusAndDetail(HttpStatus.SERVICE_UNAVAILABLE, detail);
    }
}
