// A row for each desire and for each kind of plan, with a bar for each state that it was in.
import { explain } from "../actions.js";
import { clock, duration } from "../format.js";
import { code } from "../highlight.js";
import { entriesOf, partNote } from "../history.js";
import { listState, state, update } from "../state.js";
import { h } from "../vendor/preact.js";
import { arrowKeys, either, empty, item, loaded, noMatch, panel, searchBox } from "../widgets.js";

/** @typedef {{entry: Entry, end?: Entry, status: string}} Bar */
/** @typedef {{place(moment: Entry | Status): number, ticks: [number, string][]}} Scale */

const endings = new Set(["achieved", "failed", "dropped", "finished", "stopped"]);
/** @type {Record<string, string>} */
const alike = { started: "intended", resumed: "intended", option: "waiting" };
const legend = ["intended", "waiting", "inhibited", "dormant", "achieved", "stopped", "failed"];

/**
 * An ending is a bar with no length.
 * @param {Entry[]} entries @param {string} kind
 */
function rowsOf(entries, kind) {
  /** @type {Map<string, Bar[]>} */
  const rows = new Map();
  /**
   * A plan may call itself, so each has a stack.
   * @type {Map<string, Bar[]>}
   */
  const open = new Map();
  for (const entry of entries.filter((each) => each.kind === kind)) {
    const { subject, to, intention } = entry;
    const key = `${intention} ${subject}`;
    const stack = open.get(key) ?? [];
    const before = to === "started" ? undefined : stack.pop();
    if (before) before.end = entry;
    if (to === "finished" && before) continue;
    const status = alike[to] ?? to;
    /** @type {Bar} */
    const bar = { entry, status, end: endings.has(to) ? entry : undefined };
    if (!bar.end) open.set(key, [...stack, bar]);
    const label = kind === "desire" ? subject : subject.replace(/\([^]*/, "");
    const row = rows.get(label) ?? [];
    row.push(bar);
    rows.set(label, row);
  }
  return [...rows];
}

/**
 * Round times that divide a span into a few parts.
 * @param {number} start @param {number} span
 */
function tickTimes(start, span) {
  const sizes = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 3e4, 6e4, 12e4, 3e5, 6e5,
    18e5, 36e5, 108e5, 216e5];
  const size = sizes.find((each) => span / each <= 7) ?? Math.ceil(span / 7 / 864e5) * 864e5;
  const first = Math.ceil(start / size) * size;
  const length = Math.ceil((start + span - first) / size);
  return Array.from({ length }, (_, index) => first + index * size);
}

/** @param {Entry[]} entries @param {Status} status @returns {Scale} */
function scaleOf(entries, status) {
  if (state.timelineByOrder) {
    const steps = [...new Set(entries.map(({ step }) => step))];
    const ranks = new Map(steps.map((step, index) => [step, index]));
    return {
      place: ({ step }) =>
        (ranks.get(step) ?? steps.filter((each) => each < step).length - 0.5) / steps.length,
      ticks: [],
    };
  }
  const start = Math.min(status.time, Math.floor(entries[0].time));
  const span = Math.max(status.time - start, entries[entries.length - 1].time - start, 1e-3) * 1.02;
  return {
    place: ({ time }) => (time - start) / span,
    ticks: tickTimes(start, span).map((time) => [(time - start) / span, duration(time)]),
  };
}

/** @param {number} fraction */
const percent = (fraction) => `${100 * Math.max(0, fraction)}%`;

/** @param {Bar} bar @param {Scale} scale @param {boolean} isFirst */
function barOf({ entry, end, status }, scale, isFirst) {
  const [left, right] = [scale.place(entry), end ? scale.place(end) : 1];
  const label = `${clock(entry.time)} ${entry.subject} ${entry.to}: ${entry.reason}`;
  return h("button", {
    class: end === entry ? "bar mark" : "bar", "data-status": status, title: label,
    "aria-label": label, onClick: () => explain(entry), ...item(isFirst),
    style: { left: percent(left), width: end === entry ? "" : percent(right - left) },
  });
}

/** @param {Entry[]} entries @param {Status} status */
function chart(entries, status) {
  const scale = scaleOf(entries, status);
  const section = (/** @type {string} */ title, /** @type {string} */ kind) => {
    const rows = rowsOf(entries, kind).map(([label, bars], row) =>
      h("div", { class: "lane", key: label },
        h("span", { class: "line", title: label }, code(label)),
        h("div", { class: "track" }, bars.map((bar, i) => barOf(bar, scale, row + i === 0)))));
    return rows.length > 0 && h("div", arrowKeys, h("h3", null, title), rows);
  };
  const at = (/** @type {number} */ fraction) => ({ left: percent(fraction) });
  return h("div", { class: "chart" },
    h("div", { class: "axis" }, h("div", { class: "track" },
      scale.ticks.map(([place, text]) => h("small", { style: at(place) }, text)))),
    h("div", { class: "rules" }, scale.ticks.map(([place]) => h("i", { style: at(place) }))),
    section("Desires", "desire"), section("Plans", "intention"),
    h("div", { class: "rules" }, h("i", { class: "now", style: at(scale.place(status)) })));
}

/** @param {Status} status */
export function timeline(status) {
  const { search } = listState("timeline");
  const found =
    entriesOf("timeline", { kinds: "desire,intention", agent: state.agent, search, limit: 1000 });
  return panel("timeline", "Desires and intentions",
    [partNote(found.data), searchBox("timeline", "Search the timeline"),
      either(["By time", "In order"], state.timelineByOrder,
        (on) => update({ timelineByOrder: on }))],
    loaded(found, ({ entries }) => entries.length > 0 ? chart(entries, status) :
      noMatch("timeline") ??
        empty("Nothing yet", "Each desire and plan of this agent gets a row when it begins.")),
    h("footer", { class: "legend" }, legend.map((each) => h("span", null,
      h("i", { class: endings.has(each) ? "bar mark" : "bar", "data-status": each }), each))));
}
