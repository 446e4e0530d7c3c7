/** The programs that the benchmark brings itself. Each runs in a JVM of its own. */
@NullMarked
package dev.tailbox.bench.peer;

import org.jspecify.annotations.NullMarked;
