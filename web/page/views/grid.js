// The grid that an agent or the environment offers through `grid_size` and `grid_item`.
import { ask, seek } from "../actions.js";
import { code } from "../highlight.js";
import { icon } from "../icons.js";
import { resource } from "../resources.js";
import { pathOf } from "../server.js";
import { state, update } from "../state.js";
import { h } from "../vendor/preact.js";
import { arrowKeys, empty, item, loaded, panel } from "../widgets.js";

// These have a look of their own. Any other kind has a colour that its name decides.
const known = ["wall", "agent", "target"];
const colours = 6;
const frames = 400;
const frameMs = 50;

/** @param {string} kind */
function lookOf(kind) {
  const sum = [...kind].reduce((hash, letter) => hash * 31 % 9973 + letter.charCodeAt(0), 0);
  return known.includes(kind) ? kind : `colour-${sum % colours}`;
}

/** @param {NonNullable<Grid["grid"]>} grid */
function board({ owner, width, height, items }) {
  const entrance = items.findIndex(({ about }) => about);
  return h("div", { class: "stage" }, h("div", {
    class: "board", style: { "--across": width, "--down": height }, ...arrowKeys,
  }, items.map(({ x, y, kind, label, about }, index) => {
    const title = `${kind} ${label} at ${x}, ${y}`;
    const asking = about ? {
      onClick: () => ask(about, { agent: owner || state.agent }), ...item(index === entrance),
    } : { role: "img" };
    return h(about ? "button" : "span", {
      class: `piece ${lookOf(kind)}`, style: { "--x": x, "--y": y }, title, "aria-label": title,
      ...asking,
    }, label);
  })));
}

/**
 * On the virtual clock a run is over before it can be seen, so this goes through it at leisure.
 * @param {Status} status
 */
async function watch({ first, last, step }) {
  const stride = Math.ceil((last - first) / frames);
  update({ isGliding: true });
  for (let next = step < last ? step : first; state.isGliding; next += stride) {
    const pause = new Promise((resolve) => setTimeout(resolve, frameMs));
    if (!await seek(Math.min(next, last)) || next >= last) break;
    await pause;
  }
  update({ isGliding: false });
}

/** @param {Status} status */
function watchButton(status) {
  const onClick = () => state.isGliding ? update({ isGliding: false }) : watch(status);
  return h("button", { class: "link watch", onClick },
    icon(state.isGliding ? "pause" : "play"), state.isGliding ? "Stop" : "Watch the run");
}

/** @param {Status} status */
export function grid(status) {
  /** @type {import("../resources.js").Resource<Grid>} */
  const found = resource("grid", pathOf(["inspect", "grid"], { agent: state.agent }));
  const offered = found.data?.grid;
  const kinds = [...new Set(offered?.items.map(({ kind }) => kind))].sort();
  return panel("grid", "Grid", offered && [h("small", { class: "total" },
    `${offered.width} × ${offered.height}, from ${offered.owner || "the environment"}`,
    offered.is_whole ? "" : "; not all of its items are drawn"), watchButton(status)],
  loaded(found, () => offered ? board(offered) : empty("No grid is offered",
    "An agent offers one with facts or rules for ", code("grid_size(Width, Height)"), " and ",
    code("grid_item(X, Y, Kind, Label)"), ". An environment adds them as percepts for ",
    code("inspector"), ".")),
  offered && h("footer", { class: "legend" }, kinds.map((kind) =>
    h("span", null, h("i", { class: `piece ${lookOf(kind)}` }), kind))));
}
