/** Watches the inbox from background threads, so that health and metrics answer at once. */
@NullMarked
package dev.tailbox.inbox.internal.health;

import org.jspecify.annotations.NullMarked;
