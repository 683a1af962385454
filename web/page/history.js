// The entries around the step that is shown, for the views of what has happened.
import { resource } from "./resources.js";
import { pathOf } from "./server.js";
import { hasHistory, state } from "./state.js";
import { h } from "./vendor/preact.js";
import { item, reveal } from "./widgets.js";

/**
 * @param {string} name
 * @param {{kinds?: string, agent?: string, search?: string, limit: number}} filter
 * @returns {import("./resources.js").Resource<Entries>}
 */
export function entriesOf(name, filter) {
  return resource(name, pathOf(["inspect", "entries"], filter));
}

/**
 * The properties of each entry's row. The latest that has happened is marked and kept in view, and
 * those after it are faint.
 * @param {Entry[]} entries @param {Status} status @param {string} className
 */
export function rowsInTime(entries, { step }, className) {
  const happened = entries.filter((entry) => entry.step <= step).length;
  const latest = Math.max(0, happened - 1);
  return entries.map((entry, index) => ({
    class: index < happened ? className : `${className} future`,
    "aria-current": String(index === happened - 1),
    ref: index === latest ? reveal(`${state.agent} ${entry.step} ${index}`) : null,
    ...item(index === latest),
  }));
}

/** @param {Entries | undefined} found */
export function partNote(found) {
  if (!hasHistory()) return h("small", { class: "part" }, "declared, and on its present node");
  return found && !found.is_whole && h("small", {
    class: "part", title: "Move through the run to see other parts of it",
  }, "around this step");
}
