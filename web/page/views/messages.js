// A sequence diagram: a lane for each agent, and an arrow for each message.
import { explain, selectAgent } from "../actions.js";
import { clock } from "../format.js";
import { code } from "../highlight.js";
import { entriesOf, partNote, rowsInTime } from "../history.js";
import { listState, state, update } from "../state.js";
import { h } from "../vendor/preact.js";
import { arrowKeys, either, empty, loaded, noMatch, panel, searchBox } from "../widgets.js";

const mostLanes = 12;
const others = "others…";

/** @param {Entry[]} entries @param {Status} status */
function diagram(entries, status) {
  const names = [...new Set([state.agent, ...entries.flatMap((e) => [e.agent, e.peer ?? ""])])];
  const lanes = names.length > mostLanes ? [...names.slice(0, mostLanes - 1), others] : names;
  const laneOf = (/** @type {string} */ name) => Math.min(names.indexOf(name), lanes.length - 1);
  const percent = (/** @type {number} */ width) => `${(100 * width) / lanes.length}%`;
  const rows = rowsInTime(entries, status, "message");

  const arrow = (/** @type {Entry} */ entry, /** @type {number} */ index) => {
    const { agent, peer = "", performative, subject } = entry;
    const [from, to] = [laneOf(agent), laneOf(peer)];
    const label = `${agent} to ${peer}: ${performative} ${subject}`;
    return h("button",
      { ...rows[index], title: label, "aria-label": label, onClick: () => explain(entry) },
      h("time", null, clock(entry.time)),
      h("span", { class: "track" }, h("span", {
        class: `arrow ${from === to ? "loop" : from < to ? "rightward" : "leftward"}`,
        style: {
          left: percent(Math.min(from, to) + 0.5), width: percent(Math.abs(to - from) || 0.5),
        },
      }, h("span", { class: "line" }, h("small", null, performative), code(subject)))));
  };
  return h("div", { class: "sequence", style: { "--lanes": lanes.length } },
    h("div", { class: "lanes" }, lanes.map((name) => h("span", null, h("button", {
      "aria-current": String(name === state.agent), disabled: name === others, title: name,
      onClick: () => selectAgent(name),
    }, name)))),
    h("div", { class: "arrows", ...arrowKeys }, entries.map(arrow)));
}

/** @param {Status} status */
export function messages(status) {
  const agent = state.messagesOfAll ? "" : state.agent;
  const { search } = listState("messages");
  const found = entriesOf("messages", { kinds: "sent", agent, search, limit: 200 });
  return panel("messages", "Messages",
    [partNote(found.data), searchBox("messages", "Search the messages"),
      either(["This agent", "All"], state.messagesOfAll, (on) => update({ messagesOfAll: on }))],
    loaded(found, ({ entries }) => entries.length > 0 ? diagram(entries, status) :
      noMatch("messages") ?? empty("No messages", "What agents send with ",
        h("code", null, ".send"), " and ", h("code", null, ".broadcast"), " is drawn here.")));
}
