/**
 * What runs before Java's version is known, so it uses Java 8 and nothing else. A compiler for Java
 * 8 cannot read {@code @NullMarked} without a warning; NullAway checks the package all the same.
 */
package io.meterflow.start;
