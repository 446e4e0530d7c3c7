/** For tests of a service that writes: shows what its transactions appended, with no broker and no relay. */
@NullMarked
package dev.tailbox.outbox.test;

import org.jspecify.annotations.NullMarked;
