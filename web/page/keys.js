// The keyboard's shortcuts. The help lists them from this table.
import { control, seek, togglePause } from "./actions.js";
import { hasHistory, state, update } from "./state.js";
import { tabs } from "./views/tabs.js";

/** @param {string} id */
const focus = (id) => () => document.getElementById(id)?.focus();

export function showHelp() {
  document.querySelector("dialog")?.showModal();
}

export function toggleTheme() {
  const isDark = (localStorage.getItem("tenet-theme") ??
    (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark";
  localStorage.setItem("tenet-theme", isDark ? "light" : "dark");
  applyTheme();
}

export function applyTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem("tenet-theme") ?? "";
}

/** @type {[key: string, help: string, action: () => unknown][]} */
const all = [
  ["k", "Pause or continue", togglePause],
  ["l", "Step", () => control("step")],
  ["j", "Step back", () => control("back")],
  ["J", "Run back to a breakpoint", () => control("reverse")],
  ["L", "Go to the latest step", () => seek(state.status?.last ?? 0)],
  ["/", "Search the agents", focus("search-agents")],
  ["f", "Search the beliefs", focus("search-beliefs")],
  ["w", "Ask why, or why not", focus("question")],
  ["b", "Add a breakpoint", focus("new-breakpoint")],
  ["p", "Post a belief or goal", focus("post")],
  ["t", "Light or dark", toggleTheme],
  ["?", "This help", showHelp],
];
const needHistory = "kljJLb";

export function shortcuts() {
  return all.filter(([key]) => hasHistory() || !needHistory.includes(key));
}

/** @param {KeyboardEvent} event */
export function pressKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.matches("input:not([type=range], [type=checkbox]), select")) {
    if (event.key === "Escape") target.blur();
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog")) return;
  const tab = tabs()[Number(event.key) - 1];
  const action = tab ? () => update({ tab: tab.id }) :
    shortcuts().find(([key]) => key === event.key)?.[2];
  if (!action || state.connection !== "open") return;
  event.preventDefault();
  action();
}
