// Every change to one agent, with its reason.
import { explain } from "../actions.js";
import { clock } from "../format.js";
import { code, prose } from "../highlight.js";
import { entriesOf, partNote, rowsInTime } from "../history.js";
import { listState, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { arrowKeys, badge, empty, loaded, noMatch, panel, searchBox } from "../widgets.js";

const kinds = "agent,belief,desire,intention,decision,action,message,request";

/** @param {Status} status */
export function trace(status) {
  const { search } = listState("trace");
  const found = entriesOf("trace", { kinds, agent: state.agent, search, limit: 300 });
  return panel("trace", "Changes", [partNote(found.data), searchBox("trace", "Search the changes")],
    loaded(found, ({ entries }) => {
      if (entries.length === 0) {
        return noMatch("trace") ??
          empty("No changes", "Nothing has happened to this agent in this part of the run.");
      }
      const rows = rowsInTime(entries, status, "row change");
      return h("div", { class: "rows", ...arrowKeys }, entries.map((entry, index) =>
        h("button", { ...rows[index], onClick: () => explain(entry) },
          h("time", null, clock(entry.time)), h("small", null, entry.kind),
          h("span", null, badge(entry.to)),
          h("span", { class: "line", title: `${entry.subject}: ${entry.reason}` },
            code(entry.subject), h("span", { class: "reason" }, prose(entry.reason))))));
    }));
}
