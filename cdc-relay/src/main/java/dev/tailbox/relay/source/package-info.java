/** Rows read from the tables: the catch-up and the sweep. */
@NullMarked
package dev.tailbox.relay.source;

import org.jspecify.annotations.NullMarked;
