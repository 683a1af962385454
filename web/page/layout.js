// Places the boxes of a graph from left to right. A box stands right of all that point to it, and
// level with the first of them.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const widths = { least: 220, most: 340 };
const gap = { x: 36, y: 12 };

/**
 * @param {{key: string, height: number}[]} nodes
 * @param {{from: string, to: string}[]} edges
 * @param {number} room The width that it fills if it can.
 */
export function layOut(nodes, edges, room) {
  const heights = new Map(nodes.map(({ key, height }) => [key, height]));
  const columns = columnsOf(nodes.map(({ key }) => key), edges);
  const fitting = Math.max(1, Math.floor((room + gap.x) / (widths.least + gap.x)));
  const across = Math.min(fitting, nodes.length);
  const width = Math.max(widths.least, Math.min(widths.most, (room + gap.x) / across - gap.x));
  /** @type {Map<string, Box>} */
  const boxes = new Map();
  /**
   * Where each column is free from.
   * @type {number[]}
   */
  const floors = [];

  const put = (/** @type {string} */ key, /** @type {number} */ column, top = 0) => {
    const y = Math.max(top, floors[column] ?? 0);
    const height = heights.get(key) ?? 0;
    boxes.set(key, { x: column * (width + gap.x), y, width, height });
    floors[column] = y + height + gap.y;
    return y;
  };
  const putTree = (/** @type {string} */ key, /** @type {number} */ top) => {
    if (boxes.has(key)) return;
    const y = put(key, columns.get(key) ?? 0, top);
    for (const { from, to } of edges) if (from === key) putTree(to, y);
  };

  const linked = new Set(edges.flatMap(({ from, to }) => [from, to]));
  for (const { key } of nodes) if (linked.has(key) && columns.get(key) === 0) putTree(key, 0);
  for (const key of linked) putTree(key, 0);
  for (const { key } of nodes.filter((node) => !linked.has(node.key))) {
    const free = Array.from({ length: across }, (_, column) => floors[column] ?? 0);
    put(key, free.indexOf(Math.min(...free)));
  }
  const all = [...boxes.values()];
  return {
    boxes,
    width: Math.max(0, ...all.map(({ x }) => x + width)),
    height: Math.max(0, ...all.map(({ y, height }) => y + height)),
  };
}

/**
 * The longest path to each. An edge that would close a cycle does not count.
 * @param {string[]} keys @param {{from: string, to: string}[]} edges
 */
function columnsOf(keys, edges) {
  /** @type {Map<string, number>} */
  const columns = new Map();
  /** @returns {number} */
  const columnOf = (/** @type {string} */ key) => {
    if (!columns.has(key)) {
      columns.set(key, -1);
      const callers = edges.filter(({ to }) => to === key);
      columns.set(key, Math.max(0, ...callers.map(({ from }) => columnOf(from) + 1)));
    }
    return columns.get(key) ?? 0;
  };
  keys.forEach(columnOf);
  return columns;
}
