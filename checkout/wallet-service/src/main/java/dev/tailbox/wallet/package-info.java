/** Keeps the users' money, and takes part in checkouts by try, confirm and cancel. */
@NullMarked
package dev.tailbox.wallet;

import org.jspecify.annotations.NullMarked;
