/** MySQL's XA transactions, under Atomikos. */
@NullMarked
package dev.tailbox.bench.services.xa;

import org.jspecify.annotations.NullMarked;
