/** What an operator reads and changes. It all goes through MySQL, so a standby serves it as the active relay does. */
@NullMarked
package dev.tailbox.relay.operator;

import org.jspecify.annotations.NullMarked;
