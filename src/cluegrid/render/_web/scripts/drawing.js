// Helpers for points and for elements. A point is [x, y], and a cell is CELL units across.

export const CELL = 100;

export const plus = ([x, y], [dx, dy]) => [x + dx, y + dy];
export const minus = ([x, y], [dx, dy]) => [x - dx, y - dy];
export const times = ([x, y], factor) => [x * factor, y * factor];
export const distance = (one, other) => Math.hypot(...minus(one, other));

/** How far a step goes along a direction of length 1, and how far it strays to the side. */
export const along = ([x, y], [dx, dy]) => x * dx + y * dy;
export const across = ([x, y], [dx, dy]) => Math.abs(x * dy - y * dx);

/** The first item that has the lowest cost, or undefined if there are no items. */
export function cheapest(items, cost) {
  const costs = items.map(cost);
  const lowest = costs.reduce((a, b) => Math.min(a, b), Infinity);
  return items[costs.indexOf(lowest)];
}

/** The box that holds the points, with a margin around them. A box is { origin, size }. */
export function boxAround(points, margin) {
  const corner = (pick) => points.reduce(([x, y], [u, v]) => [pick(x, u), pick(y, v)]);
  const origin = minus(corner(Math.min), [margin, margin]);
  const farCorner = plus(corner(Math.max), [margin, margin]);
  return { origin, size: minus(farCorner, origin) };
}

export const middleOf = ({ origin, size }) => plus(origin, times(size, 0.5));

export const byId = (id) => document.getElementById(id);

/** Add an element to `parent`, as SVG or HTML like the parent. `text` is never read as markup. */
export function draw(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

export const translation = (point) => `translate(${point})`;
