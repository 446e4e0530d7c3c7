/** What all contenders share: the servers, the rows, the JVMs and the instruments. */
@NullMarked
package dev.tailbox.bench.rig;

import org.jspecify.annotations.NullMarked;
