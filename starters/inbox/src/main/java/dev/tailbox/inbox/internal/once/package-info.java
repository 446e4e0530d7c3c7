/** Runs a handler once for each biz_key. */
@NullMarked
package dev.tailbox.inbox.internal.once;

import org.jspecify.annotations.NullMarked;
