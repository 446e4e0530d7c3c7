/** Examines MySQL and Kafka as the relay would meet them, and changes nothing. */
@NullMarked
package dev.tailbox.relay.doctor;

import org.jspecify.annotations.NullMarked;
