import { selectAgent } from "../actions.js";
import { baseName, count } from "../format.js";
import { resource } from "../resources.js";
import { pathOf } from "../server.js";
import { listState, state } from "../state.js";
import { h } from "../vendor/preact.js";
import {
  arrowKeys, empty, item, loaded, noMatch, pager, panel, searchBox, total,
} from "../widgets.js";

/** @param {AgentSummary} agent @param {boolean} isEntrance */
function row({ name, is_artifact: isArtifact, intentions }, isEntrance) {
  return h("button", {
    class: "row agent", "aria-current": String(name === state.agent), title: name,
    onClick: () => selectAgent(name), ...item(isEntrance),
  },
  h("span", { class: intentions > 0 ? "dot busy" : "dot" }),
  h("span", { class: "name" }, isArtifact ? baseName(name) || name : name),
  intentions > 0 && h("small", { title: "Intentions" }, count(intentions)));
}

/** @param {Page<AgentSummary>} page */
function list({ items }) {
  if (items.length === 0)
    return noMatch("agents") ?? empty("No agents", "None lives at this step.");
  const entrance = Math.max(0, items.findIndex(({ name }) => name === state.agent));
  const firstArtifact = items.find((each) => each.is_artifact);
  return h("div", { class: "rows", ...arrowKeys }, items.map((agent, index) =>
    [agent === firstArtifact && h("h3", null, "Artifacts"), row(agent, index === entrance)]));
}

export function agents() {
  /** @type {import("../resources.js").Resource<Page<AgentSummary>>} */
  const found = resource("agents", pathOf(["inspect", "agents"], listState("agents")));
  const first = found.data?.items[0];
  if (!state.agent && first) selectAgent(first.name);
  return panel("agents", "Agents", total(found.data),
    h("div", { class: "strip" }, searchBox("agents", "Search the agents")),
    loaded(found, list), pager("agents", found.data));
}
