/** The strongly connected components among some nodes, by Tarjan's method. Edges that leave those nodes do not count. */
export function findCircuits<Node extends { next: Set<Node> }>(nodes: readonly Node[]): Node[][] {
  const UNSEEN = -1;
  const low = new Map(nodes.map((node) => [node, UNSEEN]));
  const circuits: Node[][] = [];
  const open: Node[] = [];
  const trail: { node: Node; depth: number; edges: Iterator<Node> }[] = [];
  const enter = (node: Node): void => {
    low.set(node, open.length);
    trail.push({ node, depth: open.length, edges: node.next.values() });
    open.push(node);
  };
  const lower = (node: Node, other: Node): void => {
    low.set(node, Math.min(low.get(node) as number, low.get(other) ?? Infinity));
  };
  for (const root of nodes) {
    if (low.get(root) === UNSEEN) enter(root);
    while (trail.length > 0) {
      const { node, depth, edges } = trail[trail.length - 1];
      const { done, value } = edges.next();
      if (!done) {
        if (low.get(value) === UNSEEN) enter(value);
        else lower(node, value);
        continue;
      }
      trail.pop();
      if (low.get(node) === depth) {
        circuits.push(open.splice(depth));
        for (const member of circuits[circuits.length - 1]) low.delete(member);
      } else lower(trail[trail.length - 1].node, node);
    }
  }
  return circuits;
}
