/** The HBase tables of one dataset, and the connection to them. */
@NullMarked
package io.meterflow.tables;

import org.jspecify.annotations.NullMarked;
