/**
 * The first value of a number field in a reused object. It is no whole number, so V8 lays the field out for fractions
 * from the start. Numbers travel in such fields, since a fraction that is passed to a function costs an allocation.
 */
export const UNSET: number = Number.NaN;
