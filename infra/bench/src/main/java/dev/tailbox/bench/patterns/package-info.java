/** {@code ./dev bench patterns}: one job through each pattern, under load and under faults. */
@NullMarked
package dev.tailbox.bench.patterns;

import org.jspecify.annotations.NullMarked;
