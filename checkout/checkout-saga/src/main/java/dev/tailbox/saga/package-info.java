/** Leads a paid order through money and stock, or undoes it. */
@NullMarked
package dev.tailbox.saga;

import org.jspecify.annotations.NullMarked;
