/** What every pattern shares: the order, its effect, the callers and the way to the databases. */
@NullMarked
package dev.tailbox.bench.services.job;

import org.jspecify.annotations.NullMarked;
