package dev.tailbox.inbox.internal.handler;

import static java.util.Objects.requireNonNullElse;

import dev.tailbox.inbox.InboxMessage;
import dev.tailbox.inbox.NotRetryableException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.GenericTypeResolver;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/** Reads a payload as a method's parameter type, and calls the method. */
final class HandlerMethod {

    private final Object bean;
    private final Method method;
    private final ObjectReader reader;

    HandlerMethod(Object bean, Method declared, JsonMapper json) {
        Class<?>[] parameters = declared.getParameterTypes();
        Assert.isTrue(
                (parameters.length == 1 || (parameters.length == 2 && parameters[1] == InboxMessage.class))
                        && parameters[0] != InboxMessage.class,
                "it must take the payload and then, at most, an InboxMessage.");
        Assert.isTrue(
                declared.getReturnType() == void.class,
                "it must return void, having done its work in the caller's transaction.");
        this.bean = bean;
        this.method = AopUtils.selectInvocableMethod(declared, bean.getClass());
        this.reader = json.readerFor(json.constructType(GenericTypeResolver.resolveType(
                declared.getGenericParameterTypes()[0], AopUtils.getTargetClass(bean))));
        ReflectionUtils.makeAccessible(method);
    }

    Object read(byte @Nullable [] payload) {
        if (payload == null) {
            throw new NotRetryableException("The record has no value.");
        }
        Class<?> type = method.getParameterTypes()[0];
        if (type == byte[].class) {
            return payload.clone();
        }
        if (type == String.class) {
            return Bytes.text(payload).orElseThrow(() -> new NotRetryableException("The payload is not UTF-8."));
        }
        try {
            Object value = reader.readValue(payload);
            if (value == null) {
                throw new NotRetryableException("The payload is JSON's null.");
            }
            return value;
        } catch (JacksonException e) {
            String where = e.getPath().stream()
                    .map(step -> "/" + requireNonNullElse(step.getPropertyName(), step.getIndex()))
                    .collect(Collectors.joining());
            throw new NotRetryableException(
                    "The payload is not the JSON of %s%s: %s"
                            .formatted(
                                    type.getSimpleName(),
                                    where.isEmpty() ? "" : ", at " + where,
                                    e.getOriginalMessage()),
                    e);
        }
    }

    void call(Object payload, InboxMessage message) {
        try {
            method.invoke(bean, Arrays.copyOf(new Object[] {payload, message}, method.getParameterCount()));
        } catch (InvocationTargetException e) {
            // Running out of memory is the JVM's trouble, and no reason to give up on the message.
            if (e.getTargetException() instanceof OutOfMemoryError fatal) {
                throw fatal;
            }
            throw new HandlerFailure(e.getTargetException());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
