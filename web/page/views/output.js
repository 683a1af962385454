// What the agents printed, and the problems that were reported. A click goes to that step.
import { visit } from "../actions.js";
import { clock } from "../format.js";
import { entriesOf, partNote, rowsInTime } from "../history.js";
import { listState } from "../state.js";
import { h } from "../vendor/preact.js";
import { arrowKeys, empty, loaded, noMatch, panel, searchBox } from "../widgets.js";

/**
 * A failure names its agent, which has a column here.
 * @param {Entry} entry
 */
function textOf({ kind, agent, subject }) {
  const prefix = `[${agent}] `;
  return kind === "problem" && subject.startsWith(prefix) ? subject.slice(prefix.length) : subject;
}

/** @param {Status} status */
export function output(status) {
  const { search } = listState("output");
  const found = entriesOf("output", { kinds: "output,problem", search, limit: 200 });
  return panel("output", "Output", [partNote(found.data), searchBox("output", "Search the output")],
    loaded(found, ({ entries }) => {
      if (entries.length === 0) {
        return noMatch("output") ??
          empty("Nothing has been printed", "A click on a line goes to the step that printed it.");
      }
      const rows = rowsInTime(entries, status, "row printed");
      return h("div", { class: "rows", ...arrowKeys }, entries.map((entry, index) =>
        h("button", { ...rows[index], "data-kind": entry.kind, onClick: () => visit(entry) },
          h("time", null, clock(entry.time)), h("b", null, entry.agent),
          h("samp", null, textOf(entry)))));
    }));
}
