/** A fraction from 0 to 1, as messages show it. */
export function percent(fraction: number): string {
  const value = fraction * 100;
  return value < 0.1 ? '<0.1%' : `${value < 10 || value > 99 ? Number(value.toFixed(1)) : Math.round(value)}%`;
}
