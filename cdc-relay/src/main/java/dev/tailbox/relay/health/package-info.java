/** What the relay says of itself. Reading it touches no server. */
@NullMarked
package dev.tailbox.relay.health;

import org.jspecify.annotations.NullMarked;
