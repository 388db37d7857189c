/** Reads format 1 of Meterflow's own table, and moves what it holds into the store. */
@NullMarked
package io.meterflow.daiad.migration;

import org.jspecify.annotations.NullMarked;
