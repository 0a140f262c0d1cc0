/** The array itself if it can hold `length` numbers, or else a copy that can hold twice as many. */
export function withCapacity<Numbers extends Uint8Array | Uint16Array | Int32Array | Float64Array>(
  array: Numbers,
  length: number,
): Numbers {
  if (length <= array.length) return array;
  const grown = new (array.constructor as new (length: number) => Numbers)(2 * length);
  grown.set(array);
  return grown;
}
