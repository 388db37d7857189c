/** Works out a file's layout once, from its head, and turns its rows into readings. */
@NullMarked
package io.meterflow.readings.layout;

import org.jspecify.annotations.NullMarked;
