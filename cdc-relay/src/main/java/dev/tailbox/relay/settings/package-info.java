/** Everything under {@code tailbox.relay}. */
@NullMarked
package dev.tailbox.relay.settings;

import org.jspecify.annotations.NullMarked;
