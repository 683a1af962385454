// The views that share the middle of the page. A new one needs only a line in `all`.
import { hasHistory, state, update } from "../state.js";
import { h } from "../vendor/preact.js";
import { arrowKeys, empty, item } from "../widgets.js";
import { grid } from "./grid.js";
import { messages } from "./messages.js";
import { mind } from "./mind.js";
import { timeline } from "./timeline.js";
import { trace } from "./trace.js";

/** @type {{id: string, title: string, draw(status: Status): import("../widgets.js").Child}[]} */
const all = [
  { id: "mind", title: "Mind", draw: mind },
  { id: "timeline", title: "Timeline", draw: timeline },
  { id: "messages", title: "Messages", draw: messages },
  { id: "trace", title: "Trace", draw: trace },
  { id: "grid", title: "Grid", draw: grid },
];

export function tabs() {
  return all.filter(({ id }) => hasHistory() || id === "mind" || id === "trace");
}

/** @param {Status} status */
export function tabbedViews(status) {
  const list = tabs();
  const chosen = list.find(({ id }) => id === state.tab) ?? list[0];
  return h("div", { class: "views" },
    h("header", null,
      h("h2", { id: "agent-name" }, state.agent),
      h("div", { role: "tablist", "aria-label": "Views", ...arrowKeys }, list.map(({ id, title }) =>
        h("button", {
          id: `tab-${id}`, role: "tab", "aria-selected": String(id === chosen.id),
          onClick: () => update({ tab: id }), ...item(id === chosen.id),
        }, title)))),
    h("div", {
      key: chosen.id, class: `view ${chosen.id}`, role: "tabpanel",
      "aria-labelledby": `tab-${chosen.id}`,
    }, state.agent ? chosen.draw(status) : empty("No agent", "Choose one on the left.")));
}
