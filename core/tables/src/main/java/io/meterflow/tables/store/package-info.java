/** The store: the system of record. docs/tables.md lists its rows. */
@NullMarked
package io.meterflow.tables.store;

import org.jspecify.annotations.NullMarked;
