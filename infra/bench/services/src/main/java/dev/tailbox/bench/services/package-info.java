/** What {@code ./dev bench patterns} runs in JVMs of their own: the job, and a package for each way to do it. */
@NullMarked
package dev.tailbox.bench.services;

import org.jspecify.annotations.NullMarked;
