/** The {@code tailbox.*} metrics. Reading them touches no server. */
@NullMarked
package dev.tailbox.relay.metrics;

import org.jspecify.annotations.NullMarked;
