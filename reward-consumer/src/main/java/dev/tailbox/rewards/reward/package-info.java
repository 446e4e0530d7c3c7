/** The rewards, and the messages that grant and revoke them. */
@NullMarked
package dev.tailbox.rewards.reward;

import org.jspecify.annotations.NullMarked;
