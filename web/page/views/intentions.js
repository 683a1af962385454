// The intention graph: a card for each stack of plans, and an arrow to what each waits for.
import { ask, control } from "../actions.js";
import { baseName, count, splitPlace } from "../format.js";
import { code } from "../highlight.js";
import { layOut } from "../layout.js";
import { state, update } from "../state.js";
import { h } from "../vendor/preact.js";
import {
  agentList, arrowKeys, badge, empty, item, loaded, noMatch, pager, panel, reveal, searchBox, total,
} from "../widgets.js";
import { explainDesire } from "./mind.js";

// As in diagrams.css.
const heights = { head: 32, frame: 44, note: 24, border: 2 };
const margins = 38; // On both sides, with a scroll bar.

/**
 * The frame that was clicked; or else the innermost of the intention that is stepping.
 * @param {Graph | undefined} graph @param {Status} status
 */
export function frameInFocus(graph, { next }) {
  const nodes = graph?.items.filter(({ frames }) => frames?.length) ?? [];
  const chosen = nodes.find(({ key }) => key === state.frame?.node);
  const stepping = nodes.find(({ id }) => next?.agent === state.agent && id === next.intention);
  const node = chosen ?? stepping ?? nodes.find((each) => each.state === "running") ?? nodes[0];
  const frames = node?.frames ?? [];
  return (chosen && frames[state.frame?.depth ?? 0]) ?? frames[frames.length - 1];
}

/** @param {GraphNode} node */
function footnote({ waits, desire, frames }) {
  return frames ? waits && `waits ${waits}` : desire?.reason;
}

/** @param {GraphNode} node */
function heightOf(node) {
  const notes = (footnote(node) ? 1 : 0) + (node.hidden_frames ? 1 : 0);
  return heights.border + heights.head + (node.frames?.length ?? 0) * heights.frame +
    notes * heights.note;
}

/** @param {GraphNode} node @param {boolean} isFirst */
function head({ desire, id, purpose, state: motion = "waiting" }, isFirst) {
  if (!desire) {
    return h("div", { class: "head" }, h("span", null, purpose ?? "Intention", " ",
      h("small", null, `#${id}`)), badge(motion));
  }
  return h("button", {
    class: "head", title: `${desire.goal}: ${desire.reason}`, onClick: () => explainDesire(desire),
    ...item(isFirst),
  }, code(desire.goal), badge(motion === "suspended" ? motion : desire.status));
}

/** @param {string} place */
function shortPlace(place) {
  const { file, line } = splitPlace(place);
  return [h("small", { class: "file" }, baseName(file)), h("small", null, `:${line}`)];
}

/** @param {GraphNode} node @param {boolean} isFirst @param {Frame | undefined} focus */
function card(node, isFirst, focus) {
  const note = footnote(node);
  const rows = (node.frames ?? []).map((frame, depth) => {
    const onClick = () => {
      update({ frame: { node: node.key, depth }, place: "" });
      if (frame.is_event) ask(frame.goal);
    };
    return [
      h("button", {
        class: "frame", "aria-current": String(frame === focus), onClick,
        title: [frame.goal, frame.code, frame.at].filter(Boolean).join("\n"),
        ref: frame === focus ? reveal(`${state.agent} ${node.key}`) : null,
        ...item(isFirst && depth === 0 && !node.desire),
      },
      h("span", { class: "line" }, code(frame.goal), frame.at && shortPlace(frame.at)),
      h("span", { class: "line next" },
        frame.code === undefined ? "choosing a plan" : code(frame.code))),
      depth === 0 && Boolean(node.hidden_frames) &&
        h("div", { class: "note" }, `⋮ ${count(node.hidden_frames ?? 0)} more`),
    ];
  });
  return [head(node, isFirst), rows, note && h("div", { class: "note", title: note }, note)];
}

/** @param {GraphEdge} edge @param {Map<string, import("../layout.js").Box>} boxes */
function arrow({ from, to, kind }, boxes) {
  const [start, end] = [boxes.get(from), boxes.get(to)];
  if (!start || !end) return null;
  const x = start.x + start.width;
  const y = start.y + start.height - (kind === "waits" ? heights.note * 0.7 : heights.note * 0.3);
  const [tipX, tipY] = [end.x - 2, end.y + heights.head / 2];
  const tip = kind === "waits" ? "m-5-4l5 4-5 4" : "m-2-6v12";
  const shaft = `M${x} ${y}C${x + 20} ${y} ${tipX - 24} ${tipY} ${tipX - 2} ${tipY}`;
  return h("g", { class: kind },
    h("path", { class: "shaft", d: shaft }),
    h("path", { d: `M${tipX} ${tipY}${tip}` }));
}

/** @param {Record<string, number>} sizes */
function inPixels(sizes) {
  return Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, `${size}px`]));
}

/** @param {Graph} graph @param {Status} status */
function drawing(graph, status) {
  const { items, edges } = graph;
  const room = (document.querySelector("main")?.clientWidth ?? 0) - margins;
  const { boxes, width, height } =
    layOut(items.map((node) => ({ key: node.key, height: heightOf(node) })), edges, room);
  const focus = frameInFocus(graph, status);
  return h("div", { class: "graph", style: inPixels({ width, height }), ...arrowKeys },
    h("svg", { width, height, "aria-hidden": "true" }, edges.map((edge) => arrow(edge, boxes))),
    items.map((node, index) => {
      const box = /** @type {import("../layout.js").Box} */ (boxes.get(node.key));
      const style = inPixels({ left: box.x, top: box.y, width: box.width });
      return h("div", { key: node.key, class: node.frames ? "card" : "card idle", style },
        card(node, index === 0, focus));
    }));
}

/** @param {Status} status */
function nothingRuns({ last, state: motion }) {
  const button = (/** @type {"continue" | "step"} */ command, /** @type {string} */ text) =>
    h("button", { class: "link", onClick: () => control(command) }, text);
  if (last > 0 || motion !== "paused")
    return empty("No intentions", "No plan is running. The timeline shows those that have run.");
  return empty("The run has not begun", button("continue", "Continue"), " or ",
    button("step", "take a step"), ". You can come back to any step afterwards.");
}

/** @param {Status} status */
export function intentions(status) {
  const found = agentList("intentions");
  return panel("intentions", "Intentions",
    [total(found.data), searchBox("intentions", "Search the intentions")],
    loaded(found, (/** @type {Graph} */ graph) => graph.items.length > 0 ? drawing(graph, status) :
      noMatch("intentions") ?? nothingRuns(status)),
    pager("intentions", found.data));
}
