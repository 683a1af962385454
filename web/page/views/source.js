// The source, with the line that runs next, the breakpoints, and the plan's variables.
import { addBreakpoint, removeBreakpoint, showPlace } from "../actions.js";
import { baseName, count, splitPlace } from "../format.js";
import { code, highlightLines } from "../highlight.js";
import { resource } from "../resources.js";
import { pathOf } from "../server.js";
import { hasHistory, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { agentList, arrowKeys, empty, item, loaded, panel, reveal } from "../widgets.js";
import { frameInFocus } from "./intentions.js";

// A long file is shown in windows of two such blocks.
const blockLines = 400;

/** @type {WeakMap<SourceText, import("../widgets.js").Child[]>} */
const coloured = new WeakMap();

/** @returns {import("../resources.js").Resource<AgentProfile>} */
export function profile() {
  return resource("profile", pathOf(["inspect", "profile"], { agent: state.agent }),
    { holdsStill: true });
}

/**
 * @param {SourceText} text @param {Status} status @param {string} shown
 * @param {Frame | undefined} frame
 */
function listing(text, status, shown, frame) {
  const next = frame?.at;
  const { file, first, total, lines } = text;
  const spans = coloured.get(text) ?? highlightLines(lines.join("\n")).map((line, index) =>
    h("code", { style: { "--indent": Math.min(12, lines[index].search(/\S|$/)) + 3 } }, line));
  coloured.set(text, spans);
  const more = (/** @type {number} */ line) => line >= 1 && line <= total &&
    h("button", { class: "link more", onClick: () => showPlace(`${file}:${line}`) },
      `Go on to line ${count(line)} of ${count(total)}`);
  const rows = spans.map((span, index) => {
    const place = `${file}:${first + index}`;
    const breakpoint = status.breakpoints.find(({ target }) => target === place);
    return h("div", {
      class: `source-line${place === next ? " next" : ""}${place === state.place ? " shown" : ""}`,
      ref: place === shown ? reveal(`${shown} ${frame?.variables.length}`) : null,
    },
    h("button", {
      class: "gutter", "aria-pressed": String(Boolean(breakpoint)), disabled: !hasHistory(),
      "aria-label": `Breakpoint on line ${first + index}`, ...item(place === shown),
      onClick: () => breakpoint ? removeBreakpoint(breakpoint) : addBreakpoint("line", place),
    }, first + index), span);
  });
  return h("div", { class: "listing", ...arrowKeys },
    more(first - 1), rows, more(first + lines.length));
}

/** @param {Frame | undefined} frame */
function variables(frame) {
  if (!frame?.variables.length) return null;
  return h("dl", { id: "variables", "aria-label": `Variables of ${frame.goal}` },
    frame.variables.map(([name, value]) =>
      h("div", { title: value }, h("dt", null, code(name)), h("dd", null, code(value)))));
}

/** @param {string[]} files @param {string} file */
function fileChooser(files, file) {
  const onChange = (/** @type {Event} */ event) =>
    showPlace(`${/** @type {HTMLSelectElement} */ (event.target).value}:1`);
  return h("select", { id: "file", "aria-label": "File", title: file, value: file, onChange },
    [...new Set([...files, file])].map((each) => h("option", { value: each }, baseName(each))));
}

let lastShown = { agent: "", place: "" };

/** @param {Status} status */
export function source(status) {
  const nothing = () => panel("source", "Source", null,
    h("div", { class: "body" }, empty("No source", "Choose an agent, or a place in an answer.")));
  if (!state.agent) return nothing();
  const { data: agent, isOutdated } = profile();
  // While the agents run, following them would only make the text jump about.
  const frame = status.state === "running" && !state.frame ? undefined :
    frameInFocus(agentList("intentions").data, status);
  const shown = state.place || frame?.at || (lastShown.agent === state.agent && lastShown.place) ||
    (!isOutdated && agent?.source);
  if (!shown) return nothing();
  lastShown = { agent: state.agent, place: shown };
  const { file, line } = splitPlace(shown);
  const first = Math.max(0, Math.floor(line / blockLines - 0.5)) * blockLines + 1;
  const path = pathOf(["inspect", "source"],
    { file, first, lines: 2 * blockLines, agent: !hasHistory() && state.agent });
  return panel("source", "Source", fileChooser(agent?.files ?? [], file),
    loaded(resource("source", path, { isConstant: true }),
      (text) => listing(text, status, shown, frame)),
    variables(frame));
}
