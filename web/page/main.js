// Starts the page, and keeps asking the server how things stand.
import { isWorking, refresh } from "./actions.js";
import { applyTheme, pressKey } from "./keys.js";
import { sweep } from "./resources.js";
import { takeTokenFromAddress } from "./server.js";
import { drawWith, state, update } from "./state.js";
import { render } from "./vendor/preact.js";
import { page } from "./views/page.js";

const pollMs = { running: 250, still: 1000 };

const root = /** @type {HTMLElement} */ (document.getElementById("root"));
let polled = -Infinity;
let isPolling = false;

async function poll() {
  const interval = state.status?.state === "running" ? pollMs.running : pollMs.still;
  const isIdle = state.status !== null && document.hidden;
  if (isPolling || isIdle || state.connection === "locked") return;
  if (performance.now() - polled < interval) return;
  isPolling = true;
  await refresh();
  polled = performance.now();
  isPolling = false;
}

drawWith(() => {
  render(page(), root);
  const isLoading = sweep();
  root.setAttribute("aria-busy", String(isLoading || isWorking()));
  if (state.status) document.title = `${state.status.title} · Tenet inspector`;
});
addEventListener("keydown", pressKey);
addEventListener("resize", () => update());
addEventListener("hashchange", () => {
  takeTokenFromAddress();
  refresh();
});
applyTheme();
takeTokenFromAddress();
setInterval(poll, 50);
poll();
