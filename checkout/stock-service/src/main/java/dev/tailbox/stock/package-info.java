/** Keeps the stock, and deducts and restocks it for checkouts. */
@NullMarked
package dev.tailbox.stock;

import org.jspecify.annotations.NullMarked;
