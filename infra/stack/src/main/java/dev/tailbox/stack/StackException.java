package dev.tailbox.stack;

import java.util.concurrent.Callable;

/** A server could not be installed, started or reached. The message is meant for the person at the terminal. */
public final class StackException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public StackException(String message) {
        super(message);
    }

    public StackException(String message, Throwable cause) {
        super(message + ": " + cause, cause);
    }

    /** Runs a step whose checked failures nobody can recover from. */
    public static <T> T attempt(String what, Callable<T> step) {
        try {
            return step.call();
        } catch (StackException e) {
            throw e;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StackException("Interrupted while trying to " + what, e);
        } catch (Exception e) {
            throw new StackException("Could not " + what, e);
        }
    }
}
