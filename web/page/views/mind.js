// One agent: its intentions, desires and beliefs, and a box to give it more.
import { ask, change, notify, showPlace } from "../actions.js";
import { duration, rounded } from "../format.js";
import { code, prose } from "../highlight.js";
import { pathOf } from "../server.js";
import { state } from "../state.js";
import { h } from "../vendor/preact.js";
import {
  agentList, arrowKeys, badge, empty, item, lineForm, loaded, noMatch, pager, panel, searchBox,
  total,
} from "../widgets.js";
import { intentions } from "./intentions.js";
import { profile } from "./source.js";

/** @param {Desire} desire */
export function explainDesire({ goal, at }) {
  ask(`!${goal}`);
  showPlace(at);
}

/** @param {Desire} desire @param {number} index */
function desireRow(desire, index) {
  const { goal, status, reason, priority, utility } = desire;
  const rank = [priority !== 0 && `priority ${rounded(priority)}`,
    typeof utility === "number" && `utility ${rounded(utility)}`].filter(Boolean).join(" · ");
  return h("button",
    { key: goal, class: "row desire", onClick: () => explainDesire(desire), ...item(index === 0) },
    h("span", { class: "line" }, code(goal), h("small", null, rank), badge(status)),
    h("span", { class: "reason" }, prose(reason)));
}

/** @param {Lesson} lesson @param {number} index */
function lessonRow({ desire, plan, where, record, at }, index) {
  return h("button",
    { class: "row desire lesson", onClick: () => showPlace(at), ...item(index === 0) },
    h("span", { class: "line", title: plan },
      code(plan), h("small", null, desire), badge("learned")),
    h("span", { class: "reason" }, prose(where ? `where ${where}, ${record}` : record)));
}

function desires() {
  const found = agentList("desires");
  return panel("desires", "Desires",
    [total(found.data), searchBox("desires", "Search the desires")],
    loaded(found, (/** @type {Desires} */ { items, learned = [] }) =>
      items.length + learned.length > 0 ?
        h("div", { class: "rows", ...arrowKeys }, items.map(desireRow),
          learned.map((lesson, index) => lessonRow(lesson, items.length + index))) :
        noMatch("desires") ?? empty("No desires", "Each live instance of a declared ",
          h("code", null, "desire"), " is listed here. Plain goals are among the intentions.")),
    pager("desires", found.data));
}

/** @param {Belief} belief @param {number} index @param {number} now */
function beliefRow({ term, subject, kind, source, since }, index, now) {
  const onClick = () => ask(subject);
  return h("button", { class: `row belief ${kind}`, onClick, ...item(index === 0) },
    h("span", { class: "line", title: term }, code(term),
      ["stale", "shared", "rule"].includes(kind) && badge(kind)),
    h("small", { title: source }, source),
    h("small", { class: "age" }, since === undefined ? "" : duration(Math.round(now - since))));
}

/** @param {Status} status */
function beliefs({ time }) {
  const found = agentList("beliefs");
  return panel("beliefs", "Beliefs",
    [total(found.data), searchBox("beliefs", "Search the beliefs")],
    loaded(found, (/** @type {Page<Belief>} */ { items }) => items.length > 0 ?
      h("div", { class: "rows", ...arrowKeys },
        h("div", { class: "row belief heads", "aria-hidden": "true" },
          ["Belief", "Source", "Age"].map((head) => h("small", null, head))),
        items.map((belief, index) => beliefRow(belief, index, time))) :
      noMatch("beliefs") ?? empty("No beliefs", "It believes nothing at this step.")),
    pager("beliefs", found.data));
}

/** @param {string} text */
async function post(text) {
  const isGoal = text.startsWith("!");
  const answer = await change("POST",
    pathOf(["agents", state.agent, isGoal ? "goals" : "beliefs"]),
    { term: text.replace(/^[!+]/, "") });
  if (answer) notify(`Posted ${isGoal ? `the goal ${answer.goal}` : answer.belief}`);
  return answer;
}

/** @param {Status} status */
function postBox({ takes_input: takesInput, mode }) {
  if (mode === "replay") return null;
  const accepts = profile().data?.accepts;
  const accepted = accepts ? [...accepts.beliefs, ...accepts.goals.map((goal) => `!${goal}`)] : [];
  const disabled = !takesInput || accepted.length === 0;
  const placeholder = accepted.length === 0 ? "Only declared beliefs and desires can be posted" :
    takesInput ? `Post ${accepted.join(" or ")}` : "Only the latest step of a live run takes input";
  return lineForm({ id: "post", label: "A belief or !goal to post", placeholder, disabled }, post,
    h("button", { disabled }, "Post"));
}

/** @param {Status} status */
export function mind(status) {
  return [intentions(status), desires(), beliefs(status), postBox(status)];
}
