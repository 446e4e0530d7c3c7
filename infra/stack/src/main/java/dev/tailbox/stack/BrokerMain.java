package dev.tailbox.stack;

import kafka.tools.StorageTool;

/** Formats a broker's storage if it is new, then runs the broker: one JVM's start-up instead of two. */
final class BrokerMain {
    private BrokerMain() {}

    /** The arguments are the cluster's id and the settings file. */
    public static void main(String[] arguments) {
        StorageTool.execute(
                new String[] {"format", "--ignore-formatted", "-t", arguments[0], "-c", arguments[1]}, System.out);
        kafka.Kafka.main(new String[] {arguments[1]});
    }
}
