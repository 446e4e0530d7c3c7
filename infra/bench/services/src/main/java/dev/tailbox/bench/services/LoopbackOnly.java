package dev.tailbox.bench.services;

import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;

/**
 * Runs another main class in a JVM whose wildcard address is 127.0.0.1. Seata's server and RocketMQ's replication port
 * listen on every interface, with no login and no setting to change that.
 */
public final class LoopbackOnly {
    /** What the JVM needs for this. */
    public static final List<String> FLAGS =
            List.of("--add-opens=java.base/java.net=ALL-UNNAMED", "-Djava.net.preferIPv4Stack=true");

    private LoopbackOnly() {}

    /** The first argument is the main class, and the rest are its own. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        Object addresses = open(InetAddress.class, "impl").get(null);
        open(addresses.getClass(), "anyLocalAddress").set(addresses, InetAddress.getLoopbackAddress());
        if (!new InetSocketAddress(0).getAddress().isLoopbackAddress()) {
            throw new IllegalStateException(
                    "This JDK would let %s listen on every interface. Use JDK 17.".formatted(arguments[0]));
        }
        Object rest = Arrays.copyOfRange(arguments, 1, arguments.length);
        Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, rest);
    }

    private static Field open(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
