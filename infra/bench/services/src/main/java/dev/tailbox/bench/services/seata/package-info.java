/** Seata's AT mode. */
@NullMarked
package dev.tailbox.bench.services.seata;

import org.jspecify.annotations.NullMarked;
