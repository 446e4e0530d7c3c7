/** The operator's login, and which routes need it. */
@NullMarked
package dev.tailbox.orders.login;

import org.jspecify.annotations.NullMarked;
