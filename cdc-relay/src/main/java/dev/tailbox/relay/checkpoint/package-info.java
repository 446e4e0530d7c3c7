/** The transaction that cleans up settled rows and saves the position. */
@NullMarked
package dev.tailbox.relay.checkpoint;

import org.jspecify.annotations.NullMarked;
