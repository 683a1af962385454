// Colours AgentSpeak. The text only ever becomes text nodes.
import { h } from "./vendor/preact.js";

const declarations = "belief|derive|desire|action|type|reconsider";
const keywords = "not|if|elif|else|while|for|parallel|undo|when|achieve|maintain|unless|priority|" +
  "utility|conflicts|deadline|retry|commitment|key|stale_after|forget_after|refresh|shared|" +
  "requires|ensures|chance|yields|via|timeout|idempotent|approval|choose_by|given|by|div|mod";

const kinds = Object.entries({
  comment: String.raw`//.*|/\*[^]*?(?:\*/|$)`,
  string: String.raw`"(?:[^"\\\n]|\\.)*"?`,
  number: String.raw`\d+(?:\.\d+)?\w*`,
  variable: String.raw`[A-Z_]\w*`,
  keyword: String.raw`(?:${declarations})(?= +[a-z~])|(?:${keywords})(?= )|<-|:-`,
  builtin: String.raw`(?<![\w)\]])\.[a-z]\w*`,
  goal: String.raw`[+-]?!!?(?:\w+::)?[a-z]\w*`,
  plain: String.raw`[\p{L}\w]+|[^]`,
});
const token = new RegExp(kinds.map(([, pattern]) => `(${pattern})`).join("|"), "gu");

/**
 * The spans of each line.
 * @param {string} text
 */
export function highlightLines(text) {
  /** @type {(string | import("./vendor/preact.js").VNode)[][]} */
  const lines = [[]];
  for (const match of text.matchAll(token)) {
    const [kind] = kinds[match.findIndex((group, index) => index > 0 && group !== undefined) - 1];
    match[0].split("\n").forEach((part, index) => {
      if (index > 0) lines.push([]);
      const line = lines[lines.length - 1];
      if (kind !== "plain") line.push(h("span", { class: kind }, part));
      else if (typeof line[line.length - 1] === "string") line[line.length - 1] += part;
      else line.push(part);
    });
  }
  return lines;
}

/**
 * A term, or a piece of a plan.
 * @param {string} text
 */
export function code(text) {
  return h("code", null, highlightLines(text.replaceAll("\n", " ")));
}

/**
 * A reason, in which keywords stand in backquotes.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([a-z_]+)`/).map((part, index) => index % 2 ? h("code", null, part) : part);
}
