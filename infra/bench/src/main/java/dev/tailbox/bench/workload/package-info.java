/** What the contenders are given to do, and how that is measured. */
@NullMarked
package dev.tailbox.bench.workload;

import org.jspecify.annotations.NullMarked;
