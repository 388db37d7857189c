/** The one pass that takes a meter's values through validation, spreading and estimation. */
@NullMarked
package io.meterflow.meters.pass;

import org.jspecify.annotations.NullMarked;
