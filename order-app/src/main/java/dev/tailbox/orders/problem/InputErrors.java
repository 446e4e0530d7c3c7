package dev.tailbox.orders.problem;

import java.util.Collection;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.TypeMismatchException;
import org.springframework.context.MessageSourceResolvable;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.validation.FieldError;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.method.annotation.HandlerMethodValidationException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.exc.MismatchedInputException;

/** Says what is wrong with a request in the client's terms: fields and parameters, not Java types. */
final class InputErrors {

    private InputErrors() {}

    static Stream<String> of(Exception exception) {
        if (exception instanceof MethodArgumentNotValidException invalid) {
            return invalid.getAllErrors().stream().map(InputErrors::violation);
        }
        if (exception instanceof HandlerMethodValidationException invalid) {
            return invalid.getAllErrors().stream().map(InputErrors::violation);
        }
        if (exception instanceof TypeMismatchException mismatch) {
            return Stream.of(mismatch.getPropertyName() + " must be " + expected(mismatch.getRequiredType()) + ".");
        }
        if (exception instanceof HttpMessageNotReadableException) {
            return Stream.of(
                    exception.getCause() instanceof JacksonException json
                            ? unreadable(json)
                            : "The JSON body is missing.");
        }
        return Stream.ofNullable(exception.getMessage());
    }

    private static String violation(MessageSourceResolvable error) {
        return (error instanceof FieldError field ? field.getField() + " " : "") + error.getDefaultMessage() + ".";
    }

    private static String unreadable(JacksonException json) {
        String field = json.getPath().stream()
                .map(JacksonException.Reference::getPropertyName)
                .filter(Objects::nonNull)
                .collect(Collectors.joining("."));
        if (json instanceof StreamConstraintsException) {
            return "The body is too large or too deeply nested. The limits are 64 KiB and 32 levels.";
        }
        if (json instanceof InputCoercionException) {
            return field + " is out of range.";
        }
        if (json instanceof MismatchedInputException mismatch) {
            return field.isEmpty()
                    ? "The body must be one JSON object."
                    : field + " must be " + expected(mismatch.getTargetType()) + ".";
        }
        var at = json.getLocation();
        String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
        // Without Jackson's advice on which of its features would allow this.
        String cause = json.getOriginalMessage().split(": enable `| \\(not recognized as", 2)[0];
        return "The body is not valid JSON" + where + ": " + cause;
    }

    private static String expected(@Nullable Class<?> type) {
        if (type == null) {
            return "of another type";
        }
        if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
            return "a whole number, written in digits with no decimal point";
        }
        if (Collection.class.isAssignableFrom(type)) {
            return "an array";
        }
        return type == String.class ? "a string" : "an object";
    }
}
