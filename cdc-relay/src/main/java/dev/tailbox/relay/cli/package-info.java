/** The jar's command line: its commands, and the check of its settings. */
@NullMarked
package dev.tailbox.relay.cli;

import org.jspecify.annotations.NullMarked;
