// All that the page knows besides the server's answers. Every change draws the page again.

/** @typedef {{agent: string, term: string, isNegated: boolean, tellsAll?: boolean}} Question */

export const state = {
  /** @type {"connecting" | "open" | "locked" | "lost"} */
  connection: "connecting",
  /** @type {Status | null} */
  status: null,
  agent: "",
  tab: "mind",
  /**
   * The latest is last.
   * @type {Question[]}
   */
  questions: [],
  /** The line that was asked for. Without one, the source follows the agent. */
  place: "",
  /**
   * The frame whose variables are shown.
   * @type {{node: string, depth: number} | null}
   */
  frame: null,
  /**
   * The search and page of each list.
   * @type {Record<string, {search: string, offset: number}>}
   */
  lists: {},
  /** @type {{text: string, isError: boolean} | null} */
  notice: null,
  /**
   * Where the slider is held.
   * @type {number | null}
   */
  scrub: null,
  /** Whether the slider moves on by itself. */
  isGliding: false,
  stepsAnyAgent: false,
  timelineByOrder: false,
  messagesOfAll: false,
};

let draw = () => {};
let isDue = false;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
}

/** @param {Partial<typeof state>} changes */
export function update(changes = {}) {
  Object.assign(state, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** A cluster is shown only as it is now, and cannot be paused. */
export function hasHistory() {
  return state.status?.mode !== "cluster";
}

/** @param {string} name */
export function listState(name) {
  return state.lists[name] ?? { search: "", offset: 0 };
}

/** @param {string} name @param {{search?: string, offset: number}} changes */
export function updateList(name, changes) {
  update({ lists: { ...state.lists, [name]: { ...listState(name), ...changes } } });
}
