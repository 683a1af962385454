import { ask, change, notify } from "../actions.js";
import { count } from "../format.js";
import { code } from "../highlight.js";
import { resource } from "../resources.js";
import { pathOf } from "../server.js";
import { h } from "../vendor/preact.js";

const mostShown = 3;

/** @param {Approval} approval @param {boolean} approved */
async function answer({ agent, id, action }, approved) {
  const path = pathOf(["agents", agent, "approvals", String(id)]);
  if (await change("POST", path, { approved }))
    notify(`${approved ? "Approved" : "Denied"} ${action}`);
}

/** @param {Approval} approval */
function banner(approval) {
  const { agent, id, action } = approval;
  return h("div", { class: "banner approval", key: `${agent} ${id}` },
    h("span", null, h("strong", null, agent), " asks for approval of ", code(action)),
    h("button", { class: "link", onClick: () => ask(action, { agent }) }, "Why?"),
    h("button", { onClick: () => answer(approval, false) }, "Deny"),
    h("button", { class: "primary", onClick: () => answer(approval, true) }, "Approve"));
}

/** @param {Status} status */
export function approvals(status) {
  if (!status.takes_input) return null;
  /** @type {Approval[]} */
  const all = resource("approvals", "approvals").data?.approvals ?? [];
  return h("div", { id: "approvals", "aria-live": "polite" },
    all.slice(0, mostShown).map(banner),
    all.length > mostShown &&
      h("div", { class: "banner approval" }, `${count(all.length - mostShown)} more are waiting.`));
}
