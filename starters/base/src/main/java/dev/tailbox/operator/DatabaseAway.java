package dev.tailbox.operator;

import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.transaction.TransactionException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers for an open route whose database fails. Unlike an operator, its caller is not told why. */
@RestControllerAdvice
class DatabaseAway {

    @ExceptionHandler({DataAccessException.class, TransactionException.class})
    ProblemDetail databaseAway() {
        return ProblemDetail.forStatusAndDetail(
                HttpStatus.SERVICE_UNAVAILABLE, "The service's database does not answer. Try again shortly.");
    }
}
