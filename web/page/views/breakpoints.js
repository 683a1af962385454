import { addBreakpoint, removeBreakpoint, showPlace } from "../actions.js";
import { baseName } from "../format.js";
import { code } from "../highlight.js";
import { h } from "../vendor/preact.js";
import { iconButton, lineForm, panel } from "../widgets.js";

/** @param {string} text */
function add(text) {
  if (/\.\w+:\d+$/.test(text)) return addBreakpoint("line", text);
  const [, mark, target] = /** @type {string[]} */ (/^(\+?!|\+|)([^]*)$/.exec(text));
  return addBreakpoint(mark.endsWith("!") ? "goal" : "belief", target);
}

/** @param {Breakpoint} breakpoint */
function row(breakpoint) {
  const { kind, target, is_hit: isHit } = breakpoint;
  return h("li", { title: target, "aria-current": String(Boolean(isHit)) },
    h("span", { class: "dot stop" }),
    kind === "line" ?
      h("button", { class: "link", onClick: () => showPlace(target) }, baseName(target)) :
      code(kind === "goal" ? `!${target}` : target),
    iconButton("close", `Remove the breakpoint on ${target}`, () => removeBreakpoint(breakpoint)));
}

/** @param {Breakpoint | undefined} breakpoint */
function annotationSwitch(breakpoint) {
  const onChange = () =>
    breakpoint ? removeBreakpoint(breakpoint) : addBreakpoint("annotation", "");
  return h("label", { "aria-current": String(Boolean(breakpoint?.is_hit)) },
    h("input", { type: "checkbox", checked: Boolean(breakpoint), onChange }),
    h("span", null, "Plans with ", code("[breakpoint]")));
}

/** @param {Status} status */
export function breakpoints(status) {
  const named = status.breakpoints.filter(({ kind }) => kind !== "annotation");
  return panel("breakpoints", "Breakpoints", null,
    h("div", { class: "body" },
      status.has_annotated_plans &&
        annotationSwitch(status.breakpoints.find(({ kind }) => kind === "annotation")),
      named.length > 0 ? h("ul", null, named.map(row)) :
        h("p", { class: "hint" }, "Click a line number in the source, or name a goal or belief.")),
    lineForm({ id: "new-breakpoint", label: "New breakpoint", placeholder: "!goal or belief" }, add,
      h("button", null, "Add")));
}
