// Why, and why not: the answer as a tree, in which each cause leads to its step and its line.
import { ask, questionFor, showPlace, visit } from "../actions.js";
import { baseName, count } from "../format.js";
import { code, prose } from "../highlight.js";
import { icon } from "../icons.js";
import { resource } from "../resources.js";
import { pathOf } from "../server.js";
import { state, update } from "../state.js";
import { h } from "../vendor/preact.js";
import { badge, empty, iconButton, lineForm, loaded, panel } from "../widgets.js";

/** @typedef {import("../state.js").Question} Question */

/** @param {Note} note @param {Question} question */
function links({ entry, literal, truth, at }, { agent, term }) {
  const subject = entry && entry.kind !== "agent" ? questionFor(entry) : literal;
  const isNegated = !entry && truth !== "true";
  const isLiteral = Boolean(entry) || /^~?[a-z][\w:]*(\([^&|]*\))?$/.test(literal ?? "");
  const step = entry?.step;
  return [
    entry && step !== undefined && h("button", {
      class: "link go", title: `Go to step ${count(step)}`,
      onClick: () => visit({ step, agent: entry.agent, at }),
    }, icon("rewind"), "go there"),
    subject && isLiteral && subject.replace(/^\+?!/, "") !== term.replace(/^\+?!/, "") &&
      h("button", {
        class: "link", title: subject,
        onClick: () => ask(subject, { agent: entry?.agent || agent, isNegated }),
      }, isNegated ? "why not?" : "why?"),
  ];
}

/**
 * @param {Note} note @param {Question} question
 * @param {Set<string>} quoted A line is quoted once, and after that only named.
 * @returns {import("../widgets.js").Child}
 */
function tree(note, question, quoted) {
  const { at, source, truth, notes } = note;
  // The trace that is asked ends at the step on show.
  const text = note.text.replace(/(?<= is \w+) at the end$/, " at this step");
  const isQuoted = Boolean(at && source && !quoted.has(at));
  if (at) quoted.add(at);
  const place = at && { title: at, onClick: () => showPlace(at) };
  return h("li", { "data-truth": truth },
    h("p", null, h("span", null, prose(`${text}.`)), links(note, question),
      place && !isQuoted && h("button", { class: "link", ...place }, baseName(at))),
    place && isQuoted && h("button", { class: "quote", ...place },
      h("small", null, baseName(at)), code(source ?? "")),
    notes.length > 0 && h("ul", null, notes.map((each) => tree(each, question, quoted))));
}

/**
 * A history is told from its beginning, but it is the end that one has stopped to look at.
 * @param {Note} note
 */
function latestFirst(note) {
  const changes = note.notes.map(({ entry }) => Boolean(entry)).lastIndexOf(true) + 1;
  const notes = [...note.notes.slice(changes), ...note.notes.slice(0, changes).reverse()];
  return { ...note, notes };
}

/** @param {Explanation} explanation @param {Question} question */
function answer({ answers, left_out: leftOut, now, text, whole_trace: isWhole }, question) {
  const { term, agent, isNegated } = question;
  if (answers.length === 0) {
    return empty("Nothing is known of it", text.replace(/; --not says.*/, "."), " ", !isNegated &&
      h("button", { class: "link", onClick: () => ask(term, { agent, isNegated: true }) },
        "Ask why not"));
  }
  const quoted = new Set();
  return h("div", { class: "answers" },
    now.length === 1 && h("p", { class: "now" }, h("strong", null, "Now "), prose(now[0].reason)),
    h("ul", null, answers.map((each) => tree(latestFirst(each), question, quoted))),
    leftOut > 0 &&
      h("button", { class: "link", onClick: () => ask(term, { ...question, tellsAll: true }) },
        `Show ${count(leftOut)} more`),
    !isWhole && h("p", { class: "hint" }, "This is told from the latest part of the run only."));
}

/** @param {Question} question */
function asked(question) {
  const { agent, term, isNegated, tellsAll } = question;
  const path = pathOf(["inspect", "why"], { agent, term, not: isNegated, all: tellsAll });
  return [
    h("div", { class: "question" },
      iconButton("left", "The question before",
        () => update({ questions: state.questions.slice(0, -1) })),
      h("strong", null, isNegated ? "Why not" : "Why"), code(term), badge("agent", agent)),
    loaded(resource("why", path, { holdsStill: true }), (data) => answer(data, question)),
  ];
}

export function why() {
  const question = state.questions[state.questions.length - 1];
  const submit = (/** @type {string} */ term, /** @type {string} */ button) =>
    ask(term, { isNegated: button === "not" });
  const disabled = !state.agent;
  return panel("why", "Why",
    lineForm({ id: "question", label: "A belief, !goal or action to ask about", disabled,
      placeholder: "belief, !goal or action" }, submit,
    h("button", { disabled }, "Why?"), h("button", { value: "not", disabled }, "Why not?")),
    question ? asked(question) : h("div", { class: "body" }, empty("Click anything to see why",
      "Beliefs, desires, plans, bars and messages all have an answer. For what did not happen, " +
      "type it above and choose “Why not?”.")));
}
