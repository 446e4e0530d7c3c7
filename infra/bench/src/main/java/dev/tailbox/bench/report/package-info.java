/** The figures of a run, and the table and the chart made of them. */
@NullMarked
package dev.tailbox.bench.report;

import org.jspecify.annotations.NullMarked;
