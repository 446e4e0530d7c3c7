/** What serves the console: the login, the overview and the answers to failures. Its pages are in static/. */
@NullMarked
package dev.tailbox.relay.console;

import org.jspecify.annotations.NullMarked;
