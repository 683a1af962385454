// Moving through the run.
import { control, seek, togglePause } from "../actions.js";
import { clock, count } from "../format.js";
import { showHelp, toggleTheme } from "../keys.js";
import { hasHistory, state, update } from "../state.js";
import { h } from "../vendor/preact.js";
import { badge, iconButton } from "../widgets.js";

let isSeeking = false;

/** Follows the slider with one request at a time, leaving out the steps that it has passed. */
async function scrubTo(/** @type {number} */ step) {
  update({ scrub: step, isGliding: false });
  if (isSeeking) return;
  isSeeking = true;
  for (let reached = -1; state.scrub !== null && state.scrub !== reached;) {
    reached = state.scrub;
    await seek(reached);
  }
  isSeeking = false;
  update({ scrub: null });
}

/** @param {Status} status */
function slider({ first, last, step }) {
  const value = state.scrub ?? step;
  const onInput = (/** @type {InputEvent} */ event) =>
    scrubTo(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  return h("input", {
    id: "slider", type: "range", min: first, max: last, value, onInput, "aria-label": "Step",
    style: { "--reached": `${(100 * (value - first)) / Math.max(1, last - first)}%` },
  });
}

/** @param {Status} status */
function transport({ state: motion, step, first }) {
  const isRunning = motion === "running";
  // Not `disabled`, which would take the focus away at either end of the run.
  const back = { "aria-disabled": String(step <= first) };
  const forward = { "aria-disabled": String(motion === "ended") };
  const onChange = (/** @type {Event} */ event) =>
    update({ stepsAnyAgent: /** @type {HTMLSelectElement} */ (event.target).selectedIndex > 0 });
  return h("div", { class: "transport", role: "group", "aria-label": "Move through the run" },
    iconButton("reverse", "Run back to a breakpoint (J)", () => control("reverse"), back),
    iconButton("back", "Step back (j)", () => control("back"), back),
    iconButton(isRunning ? "pause" : "play", isRunning ? "Pause (k)" : "Continue (k)", togglePause,
      { class: "primary square", ...forward }),
    iconButton("step", "Step (l)", () => control("step"), forward),
    h("select", { "aria-label": "Whose steps to take", onChange },
      h("option", { selected: !state.stepsAnyAgent }, "this agent"),
      h("option", { selected: state.stepsAnyAgent }, "any agent")));
}

/** @param {Status} status */
function motionBadge({ state: motion, is_idle: isIdle, breakpoints }) {
  if (breakpoints.some((each) => each.is_hit)) return badge("failed", "breakpoint");
  return badge(motion === "running" && isIdle ? "idle" : motion);
}

/** @param {Status} status */
export function toolbar(status) {
  const { step, last } = status;
  return h("header", { class: "toolbar" },
    h("h1", null, h("img", { src: "icon.svg", alt: "Tenet" }), h("span", null, status.title),
      h("small", null, status.mode)),
    hasHistory() ? [
      transport(status),
      slider(status),
      iconButton("latest", "Go to the latest step (L)", () => seek(last),
        { "aria-disabled": String(step === last) }),
    ] : h("span", { style: { flex: 1 } }),
    h("div", { class: "position" },
      h("strong", { id: "clock" }, clock(status.time)),
      hasHistory() &&
        h("span", { id: "step" }, `step ${count(state.scrub ?? step)} of ${count(last)}`)),
    h("div", { id: "motion", role: "status" }, motionBadge(status)),
    iconButton("theme", "Light or dark (t)", toggleTheme),
    iconButton("keys", "Keys (?)", showHelp));
}
