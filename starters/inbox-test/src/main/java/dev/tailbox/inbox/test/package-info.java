/** Tests a service's handlers on its real database, with no broker. */
@NullMarked
package dev.tailbox.inbox.test;

import org.jspecify.annotations.NullMarked;
