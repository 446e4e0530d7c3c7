/** What lies between reading a row and checkpointing it, and how a term's threads end it. */
@NullMarked
package dev.tailbox.relay.flow;

import org.jspecify.annotations.NullMarked;
