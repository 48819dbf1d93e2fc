// The geometry of what is selected and moved on the plan. A shape is [x, y, width, depth], in cells.
const DRAWN = { wall: 0.16, opening: 0.24 }; // half the thickness of its outline
const FACINGS = ["south", "west", "north", "east"];

const within = (value, least, most) => Math.max(least, Math.min(most, value));
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
export const grown = ([x, y, w, h], by = 0) => [x - by * !w, y - by * !h, w || 2 * by, h || 2 * by];
export const holds = ([x, y, w, h], [px, py]) => px >= x && px < x + w && py >= y && py < y + h;
export const largest = (target) => target.shapes.reduce((a, b) => (b[2] * b[3] > a[2] * a[3] ? b : a));
export const middleOf = ([x, y, w, h]) => [x + w / 2, y + h / 2];
export const middle = (target) => middleOf(largest(target));
export const pathOf = (shapes, kind) =>
  shapes.map((shape) => grown(shape, DRAWN[kind])).map(([x, y, w, h]) => `M${x} ${y}h${w}v${h}h${-w}z`).join("");

// The place nearest to a point for an opening of some width, in any of the walls.
function snapped(walls, width, point) {
  let best = null;
  for (const { id, shapes: [[x, y, w, h]] } of walls) {
    if (w + h < width) continue;
    const along = within(Math.round((w ? point[0] - x : point[1] - y) - width / 2), 0, w + h - width);
    const shape = w ? [x + along, y, width, 0] : [x, y + along, 0, width];
    const distance = Math.hypot(...minus(middleOf(shape), point));
    if (!best || distance < best.distance) best = { distance, shapes: [shape], drop: { wall: id, along } };
  }
  return best;
}

// Where what is in the hand would land: its shapes there, and what the server is told of that.
export function landingOf({ target, tool, from, to, corner, turns }, walls) {
  if ((target ?? tool).kind === "opening") {
    const [, , w, h] = target?.shapes[0] ?? [0, 0, 1, 0];
    return snapped(walls, w + h, target ? plus(middle(target), minus(to, from)) : to);
  }
  if (target) {
    const free = target.kind === "wall" ? target.shapes[0].slice(2).map((side) => !side) : [true, true];
    const by = minus(to, from).map((cells, axis) => (free[axis] ? Math.round(cells) + 0 : 0));
    return { shapes: target.shapes.map(([x, y, w, h]) => [x + by[0], y + by[1], w, h]), drop: { by } };
  }
  let size = turns % 2 ? tool.size.toReversed() : tool.size;
  let cell = to.map((at, axis) => Math.round(at - size[axis] / 2));
  if (corner) {
    cell = corner.map((at, axis) => Math.min(Math.floor(at), Math.floor(to[axis])));
    size = corner.map((at, axis) => Math.abs(Math.floor(at) - Math.floor(to[axis])) + 1);
  }
  const facing = turns ? FACINGS[turns % 4] : null;
  return { shapes: [[...cell, ...size]], drop: { cell, size: size[0] * size[1] > 1 ? size : null, facing } };
}
