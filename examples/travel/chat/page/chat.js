// Shows the agent's lines. A line that comes again replaces itself, which is how replies stream.
// All text goes in as text nodes, so none of it can become markup.

const [main, lines, pending, notice, form, input] =
  ["main", "#lines", "#pending", "#notice", "form", "input"].map((s) => document.querySelector(s));
const euros = new Intl.NumberFormat("en", { style: "currency", currency: "EUR" });
const FRESH_SECONDS = 300;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function button({ label, says }) {
  const made = element("button", says.startsWith("/why") ? "link" : "", label);
  made.onclick = () => send(says);
  return made;
}

function showAge(time) {
  const seconds = Math.max(0, Math.round(Date.now() / 1000 - time.dataset.seen));
  const age = seconds < 60 ? `${seconds} s`
    : seconds < 7200 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
  time.textContent = `priced ${age} ago`;
  time.classList.toggle("stale", seconds > FRESH_SECONDS);
}

function item({ name, detail, provider, euros: price, seen }) {
  const time = element("time", "");
  time.dataset.seen = seen;
  showAge(time);
  return element("li", "", element("strong", "", name), " ", detail,
    element("small", "", `${euros.format(price)} at ${provider}, `, time));
}

function card({ euros: price, items, buttons }) {
  return element("li", "card", element("ul", "", ...items.map(item)),
    element("div", "deal", element("strong", "", euros.format(price)), ...buttons.map(button)));
}

function show(line) {
  const made = element("section", line.speaker, element("p", "", line.text),
    element("ol", "", ...line.cards.map(card)),
    element("div", "replies", ...line.buttons.map(button)));
  made.dataset.id = line.id;
  made.ariaBusy = line.busy;
  const next = [...lines.children].find((other) => Number(other.dataset.id) >= line.id);
  if (Number(next?.dataset.id) === line.id) return next.replaceWith(made);
  lines.insertBefore(made, next ?? null);
  if (line.speaker === "user") pending.firstChild?.remove();
}

async function send(text) {
  const bubble = element("section", "user", element("p", "", text));
  if (!text.startsWith("/")) pending.append(bubble);
  main.scrollTop = main.scrollHeight;
  // The id makes it safe to send again.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ id, text }),
  };
  for (;;) {
    const reply = await fetch("/messages", request).catch(() => null);
    if (reply && reply.status < 500) {
      notice.textContent = reply.ok ? "" : await reply.text();
      if (!reply.ok) {
        bubble.remove();
        input.value ||= text;
      }
      return;
    }
    notice.textContent = "Not sent yet. Trying again…";
    await new Promise((resolve) => setTimeout(resolve, 2000));
  }
}

function connect() {
  const stream = new EventSource("/lines");
  stream.onopen = () => { notice.textContent = ""; };
  stream.onmessage = ({ data }) => {
    const following = main.scrollHeight - main.scrollTop - main.clientHeight < 80;
    JSON.parse(data).forEach(show);
    if (following) main.scrollTop = main.scrollHeight;
  };
  stream.onerror = () => {
    notice.textContent = "Reconnecting…";
    stream.close();
    setTimeout(connect, 2000);
  };
}

form.onsubmit = (event) => {
  event.preventDefault();
  if (input.value.trim()) send(input.value.trim());
  input.value = "";
};
setInterval(() => document.querySelectorAll("time").forEach(showAge), 5000);
connect();
