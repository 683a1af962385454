// The parts that views are made of.
import { showPlace } from "./actions.js";
import { baseName, count, sentence } from "./format.js";
import { icon } from "./icons.js";
import { resource } from "./resources.js";
import { pathOf } from "./server.js";
import { listState, state, updateList } from "./state.js";
import { h } from "./vendor/preact.js";

/** @typedef {import("./vendor/preact.js").Child} Child */

/** @param {string} id @param {string} title @param {Child} tools @param {Child[]} body */
export function panel(id, title, tools, ...body) {
  return h("section", { id, key: id, class: "panel", "aria-labelledby": `${id}-title` },
    h("header", null, h("h2", { id: `${id}-title` }, title), tools),
    body);
}

/** @param {string} title @param {Child[]} advice */
export function empty(title, ...advice) {
  return h("div", { class: "empty" }, h("strong", null, title), h("p", null, advice));
}

/**
 * Draws a resource, or says why it cannot.
 * @template T
 * @param {import("./resources.js").Resource<T>} given
 * @param {(data: T) => Child} draw
 */
export function loaded({ data, error, isOutdated }, draw) {
  const problem = error && h("div", { class: "empty problem", role: "alert" }, sentence(error));
  return h("div", { class: isOutdated ? "body outdated" : "body" },
    data ? draw(data) : problem || h("div", { class: "empty loading" }, "Loading…"));
}

/** @param {string} status It chooses the colour. */
export function badge(status, text = status) {
  return h("span", { class: "badge", "data-status": status }, text);
}

/**
 * @param {import("./icons.js").IconName} name @param {string} label @param {() => unknown} onClick
 * @param {Record<string, unknown>} props
 */
export function iconButton(name, label, onClick, props = {}) {
  return h("button",
    { type: "button", class: "quiet square", title: label, "aria-label": label, onClick, ...props },
    icon(name));
}

/** @param {string} place */
export function placeLink(place) {
  return h("button", { class: "link place", title: place, onClick: () => showPlace(place) },
    baseName(place));
}

/** @param {[string, string]} labels @param {boolean} isSecond @param {(on: boolean) => void} set */
export function either(labels, isSecond, set) {
  return h("div", { class: "either", role: "group" }, labels.map((label, index) =>
    h("button", { "aria-pressed": String(isSecond === index > 0), onClick: () => set(index > 0) },
      label)));
}

/**
 * A form with one line of text, which is cleared if `submit` gives a true value.
 * @param {{id: string, label: string, placeholder: string, disabled?: boolean}} field
 * @param {(text: string, button: string) => unknown} submit
 * @param {Child[]} buttons
 */
export function lineForm({ label, ...field }, submit, ...buttons) {
  const onSubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (document.getElementById(field.id));
    const text = input.value.trim();
    const button = event.submitter?.getAttribute("value") ?? "";
    if (text && await submit(text, button)) input.value = "";
  };
  return h("form", { class: "line-form", onSubmit },
    h("input", { ...field, "aria-label": label, autocomplete: "off", spellcheck: false }), buttons);
}

/** @param {string} name @param {string} label */
export function searchBox(name, label) {
  const onInput = (/** @type {InputEvent} */ event) =>
    updateList(name, { search: /** @type {HTMLInputElement} */ (event.target).value, offset: 0 });
  return h("input", {
    id: `search-${name}`, type: "search", placeholder: "Search", "aria-label": label,
    autocomplete: "off", spellcheck: false, value: listState(name).search, onInput,
  });
}

/**
 * The page of one of the agent's lists that the user has turned to.
 * @param {string} name
 */
export function agentList(name) {
  return resource(name, pathOf(["inspect", name], { agent: state.agent, ...listState(name) }));
}

/** @param {string} name @param {Page<unknown> | undefined} page */
export function pager(name, page) {
  if (!page || (page.offset === 0 && !page.has_more)) return null;
  const turn = (/** @type {number} */ by) => () =>
    updateList(name, { offset: Math.max(0, page.offset + by * page.limit) });
  const range = `${count(page.offset + 1)}–${count(page.offset + page.items.length)}`;
  return h("footer", { class: "pager" },
    h("span", null, page.items.length === 0 ? "Past the end" :
      listState(name).search ? `Matches ${range}` : `${range} of ${count(page.total)}`),
    iconButton("left", "Previous page", turn(-1), { disabled: page.offset === 0 }),
    iconButton("right", "Next page", turn(1), { disabled: !page.has_more }));
}

/** @param {Page<unknown> | undefined} page */
export function total(page) {
  return h("span", { class: "total" }, page ? count(page.total) : "");
}

/** @param {string} name */
export function noMatch(name) {
  const { search } = listState(name);
  return search ? empty("No match", "Nothing here matches ", h("code", null, search), ".") : null;
}

/** A list is one stop for the Tab key, and the arrow keys move among its `item`s. */
export const arrowKeys = {
  onKeyDown(/** @type {KeyboardEvent} */ event) {
    const list = /** @type {HTMLElement} */ (event.currentTarget);
    const items = /** @type {HTMLElement[]} */ ([...list.querySelectorAll("[data-item]")]);
    const at = items.indexOf(/** @type {HTMLElement} */ (event.target));
    /** @type {Record<string, number>} */
    const targets = {
      ArrowUp: at - 1, ArrowLeft: at - 1, ArrowDown: at + 1, ArrowRight: at + 1,
      PageUp: Math.max(0, at - 10), PageDown: Math.min(items.length - 1, at + 10),
      Home: 0, End: items.length - 1,
    };
    const next = items[targets[event.key]];
    if (at < 0 || !next) return;
    event.preventDefault();
    for (const each of items) each.tabIndex = each === next ? 0 : -1;
    next.focus();
  },
};

/**
 * The properties of a button in such a list.
 * @param {boolean} isEntrance
 */
export function item(isEntrance) {
  return { "data-item": "", tabIndex: isEntrance ? 0 : -1 };
}

/** @type {WeakMap<Element, string>} */
const revealed = new WeakMap();

/**
 * A `ref` that scrolls its panel to the element, once for each `occasion`, so that the user can
 * scroll away.
 * @param {string} occasion
 */
export function reveal(occasion) {
  return (/** @type {HTMLElement | null} */ element) => {
    const body = element?.closest(".body");
    if (!element || !body || revealed.get(body) === occasion) return;
    revealed.set(body, occasion);
    const [inner, outer] = [element, body].map((each) => each.getBoundingClientRect());
    const margin = Math.min(40, outer.height / 4);
    if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin)
      body.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  };
}
