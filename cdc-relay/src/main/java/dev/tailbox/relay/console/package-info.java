/** The operator's routes, all behind a login. */
@NullMarked
package dev.tailbox.relay.console;

import org.jspecify.annotations.NullMarked;
