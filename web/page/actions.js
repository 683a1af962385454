// What the user can do, by a click or by a key.
import { forget } from "./resources.js";
import { call, hasToken } from "./server.js";
import { state, update } from "./state.js";

const noticeMs = 6000;

let noticeTimer = 0;
/** Requests that change something are made in order, and the status is read in turn with them. */
let latest = Promise.resolve();
let waiting = 0;

export function isWorking() {
  return waiting > 0;
}

/** @template T @param {() => Promise<T>} task */
function inTurn(task) {
  const result = latest.then(task);
  latest = result.then(() => {}, () => {});
  return result;
}

/** @param {string} text */
export function notify(text, isError = false) {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => update({ notice: null }), noticeMs);
  update({ notice: { text, isError } });
}

async function readStatus() {
  try {
    /** @type {Status} */
    const status = await call("GET", "inspect/status");
    const before = state.status;
    const hasStopped = status.state !== "running" &&
      (before?.state === "running" || before?.step !== status.step);
    if (hasStopped) update({ place: "", frame: null });
    // A breakpoint, or a step of any agent, brings the agent that it met into view.
    const follows = status.breakpoints.some((each) => each.is_hit) || state.stepsAnyAgent;
    if (hasStopped && follows && status.next) selectAgent(status.next.agent);
    if (status.trouble && status.trouble !== before?.trouble) notify(status.trouble, true);
    update({ status, connection: "open" });
  } catch (error) {
    const isLocked = /** @type {import("./server.js").Refusal} */ (error).status === 401;
    update({ connection: isLocked ? "locked" : "lost" });
  }
}

export async function refresh() {
  if (hasToken()) await inTurn(readStatus);
  else update({ connection: "locked" });
}

/**
 * Gives the answer; or tells the user of the refusal, and gives null.
 * @param {string} method @param {string} path @param {object} [body]
 */
export function change(method, path, body) {
  ++waiting;
  update();
  return inTurn(async () => {
    const answer = await call(method, path, body).catch((error) => {
      notify(error.message, true);
      return null;
    });
    await readStatus();
    --waiting;
    return answer;
  });
}

/** @param {"pause" | "continue" | "reverse" | "step" | "back"} command */
export function control(command) {
  update({ isGliding: false });
  const isOfAgent = (command === "step" || command === "back") && !state.stepsAnyAgent;
  return change("POST", "inspect/control", { do: command, agent: isOfAgent ? state.agent : "" });
}

export function togglePause() {
  return control(state.status?.state === "running" ? "pause" : "continue");
}

/** @param {number} step */
export function seek(step) {
  return change("POST", "inspect/control", { do: "seek", step });
}

/**
 * Goes to where it happened.
 * @param {{step: number, agent: string, at?: string}} entry
 */
export async function visit({ step, agent, at }) {
  await seek(step);
  if (agent) selectAgent(agent);
  if (at) showPlace(at);
}

/** @param {string} agent */
export function selectAgent(agent) {
  if (agent === state.agent) return;
  const lists = Object.fromEntries(Object.entries(state.lists).map(
    ([name, list]) => [name, name === "agents" ? list : { ...list, offset: 0 }]));
  update({ agent, lists, place: "", frame: null });
}

/** @param {string} place */
export function showPlace(place) {
  update({ place });
}

/** @param {string} term */
export function ask(term, { agent = state.agent, isNegated = false, tellsAll = false } = {}) {
  const earlier = state.questions.filter((each) =>
    each.agent !== agent || each.term !== term || each.isNegated !== isNegated);
  forget("why");
  update({ questions: [...earlier, { agent, term, isNegated, tellsAll }] });
}

/**
 * What to ask, to be told of an entry.
 * @param {{kind: string, subject: string}} entry
 */
export function questionFor({ kind, subject }) {
  return ["desire", "request", "decision"].includes(kind) ? `!${subject}` : subject;
}

/**
 * Only the past can be explained, so it goes forward if it has to.
 * @param {Entry} entry
 */
export async function explain(entry) {
  if (entry.step > (state.status?.step ?? 0)) await seek(entry.step);
  if (entry.kind !== "agent") ask(questionFor(entry), { agent: entry.agent || state.agent });
  if (entry.at) showPlace(entry.at);
}

/** @param {Breakpoint["kind"]} kind @param {string} target */
export function addBreakpoint(kind, target) {
  return change("POST", "inspect/breakpoints", { kind, target, agent: state.agent });
}

/** @param {Breakpoint} breakpoint */
export function removeBreakpoint({ kind, target }) {
  return change("DELETE", "inspect/breakpoints", { kind, target });
}
