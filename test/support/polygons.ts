export const sidesOf = (points) => points.map((point, i) => [point, points[(i + 1) % points.length]]);

/** Twice the area of a triangle, positive if it runs clockwise on the screen. */
export const turnOf = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

export const areaOf = (points) => sidesOf(points).reduce((sum, [a, b]) => sum + turnOf(points[0], a, b) / 2, 0);

/** By the even-odd rule. */
export function holds(points, { x, y }) {
  let isInside = false;
  for (let i = 0, a = points.at(-1); i < points.length; a = points[i++]) {
    const b = points[i];
    if (a.y <= y !== b.y <= y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)) isInside = !isInside;
  }
  return isInside;
}
