/** A small service on the three starters. It greets each guest once, by way of Kafka. */
@NullMarked
package example.greeter;

import org.jspecify.annotations.NullMarked;
