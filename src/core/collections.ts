/** What a `Map` or a `WeakMap` holds for a key, made and kept on first use. */
export function remember<Key, Value>(
  known: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = known.get(key);
  if (value === undefined) {
    value = make();
    known.set(key, value);
  }
  return value;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) remember(groups, keyOf(item), (): Item[] => []).push(item);
  return groups;
}

/** `name`, or the first of `name-2`, `name-3` and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}-${number}`;
  return free;
}

/** The seeds, and all that following `next` leads to, nearest first. */
export function closureOf<Node>(seeds: Iterable<Node>, next: (node: Node) => Iterable<Node>): Set<Node> {
  const found = new Set(seeds);
  for (const node of found) for (const other of next(node)) found.add(other);
  return found;
}
