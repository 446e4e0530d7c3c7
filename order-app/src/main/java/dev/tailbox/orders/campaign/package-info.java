/** Free-meal campaigns, their stock and their rewards. */
@NullMarked
package dev.tailbox.orders.campaign;

import org.jspecify.annotations.NullMarked;
