/** The current results as tables of Parquet files, for SQL engines. */
@NullMarked
package io.meterflow.pipeline.sql;

import org.jspecify.annotations.NullMarked;
