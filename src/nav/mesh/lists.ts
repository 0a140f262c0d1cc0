/** Lists laid end to end: list `i` is `items` from `starts[i]` up to `starts[i + 1]`. */
export interface Lists {
  starts: Int32Array;
  items: Int32Array;
}

/** Groups pairs of a list's number and an item. */
export function toLists(pairs: readonly number[], count: number): Lists {
  const starts = new Int32Array(count + 2);
  for (let i = 0; i < pairs.length; i += 2) starts[pairs[i] + 2]++;
  for (let i = 2; i < starts.length; i++) starts[i] += starts[i - 1];
  const items = new Int32Array(pairs.length / 2);
  for (let i = 0; i < pairs.length; i += 2) items[starts[pairs[i] + 1]++] = pairs[i + 1];
  return { starts, items };
}
