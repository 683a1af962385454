// The whole page: where each view goes, and what stands in for them without a connection.
import { refresh } from "../actions.js";
import { sentence } from "../format.js";
import { shortcuts } from "../keys.js";
import { hasToken, setToken } from "../server.js";
import { hasHistory, state } from "../state.js";
import { h } from "../vendor/preact.js";
import { agents } from "./agents.js";
import { approvals } from "./approvals.js";
import { breakpoints } from "./breakpoints.js";
import { output } from "./output.js";
import { source } from "./source.js";
import { tabbedViews, tabs } from "./tabs.js";
import { toolbar } from "./toolbar.js";
import { why } from "./why.js";

/** @param {import("../widgets.js").Child[]} content */
function welcome(...content) {
  return h("main", { class: "welcome" }, h("div", null,
    h("img", { src: "icon.svg", alt: "" }), h("h1", null, "Tenet inspector"), content));
}

function tokenForm() {
  const onSubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    setToken(/** @type {HTMLInputElement} */ (document.getElementById("token")).value.trim());
    refresh();
  };
  return welcome(
    h("p", null, "Open the link that ", h("code", null, "tenet"), " printed when it started, " +
      "or give the server's token: the value of ", h("code", null, "TENET_TOKEN"), "."),
    h("form", { class: "line-form", onSubmit },
      h("input", {
        id: "token", type: "password", "aria-label": "Token", placeholder: "Token",
        autofocus: true, required: true, pattern: "\\s*[!-~]+\\s*",
      }),
      h("button", { class: "primary" }, "Open")),
    hasToken() && h("p", { class: "problem", role: "alert" },
      "The server does not know this token. It makes a new one each time that it starts."));
}

function help() {
  const rows = [...shortcuts(), [`1–${tabs().length}`, "Choose a view"],
    ["↑ ↓", "Move in a list"], ["Esc", "Leave a box"]];
  return h("dialog", { "aria-labelledby": "help-title" },
    h("h2", { id: "help-title" }, "Keys"),
    h("dl", null, rows.map(([key, text]) =>
      [h("dt", null, h("kbd", null, key)), h("dd", null, text)])),
    h("form", { method: "dialog" }, h("button", null, "Close")));
}

export function page() {
  const { status, connection, notice } = state;
  const lost = "The server does not answer. This page goes on when it is back.";
  if (connection === "locked") return tokenForm();
  if (!status) return welcome(h("p", null, connection === "lost" ? lost : "Connecting…"));
  const list = agents();
  return h("div", { class: "page" },
    toolbar(status),
    h("div", { class: "banners" },
      connection === "lost" && h("div", { class: "banner lost", role: "alert" }, lost),
      approvals(status)),
    h("nav", { class: "column", "aria-label": "Agents and breakpoints" },
      list, hasHistory() && breakpoints(status)),
    h("main", { class: "column" }, tabbedViews(status), hasHistory() && output(status)),
    h("aside", { class: "column", "aria-label": "Why, and the source" }, why(), source(status)),
    h("div", { class: "notices", role: "status" }, notice &&
      h("div", { class: notice.isError ? "notice refused" : "notice" }, sentence(notice.text))),
    help());
}
