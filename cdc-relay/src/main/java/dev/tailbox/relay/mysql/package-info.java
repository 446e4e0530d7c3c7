/** The connection to MySQL, and what the relay needs of the server. */
@NullMarked
package dev.tailbox.relay.mysql;

import org.jspecify.annotations.NullMarked;
