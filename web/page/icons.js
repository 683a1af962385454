import { h } from "./vendor/preact.js";

const paths = {
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  step: "M4 3.5l6 4.5-6 4.5zM12.5 3.5v9",
  back: "M12 3.5l-6 4.5 6 4.5zM3.5 3.5v9",
  reverse: "M8 4l-5.5 4 5.5 4zM14 4l-5.5 4 5.5 4z",
  latest: "M2 4l4.5 4-4.5 4zM7.5 4l4.5 4-4.5 4zM14 4v8",
  left: "M10 3.5l-4.5 4.5 4.5 4.5",
  right: "M6 3.5l4.5 4.5-4.5 4.5",
  close: "M4 4l8 8M12 4l-8 8",
  rewind: "M2.5 8a5.5 5.5 0 1 0 1.8-4.1M4 1.5v2.7h2.7M8 5.2v3l2 1.2",
  theme: "M13.5 9.5a5.7 5.7 0 1 1-7-7 4.6 4.6 0 0 0 7 7z",
  keys: "M1.5 4h13v8h-13zM4.5 6.8h.01M8 6.8h.01M11.5 6.8h.01M5 9.5h6",
};

/** @typedef {keyof typeof paths} IconName */

/** @param {IconName} name */
export function icon(name) {
  return h("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" },
    h("path", { d: paths[name] }));
}
