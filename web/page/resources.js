// A view names the data that it needs while it draws, and is drawn again when that has come. What
// is on the screen is kept up to date, and nothing else is asked for.
import { call } from "./server.js";
import { state, update } from "./state.js";

/**
 * @template T
 * @typedef {{data?: T, error?: string, isOutdated?: boolean}} Resource
 */

/**
 * @typedef {object} Slot
 * @property {Resource<any>} resource
 * @property {string} path What was last asked for,
 * @property {string} version and at which version of the world.
 * @property {boolean} isLoading
 * @property {number} restsUntil
 */

// Reading takes the world's thread, which is left this many times as long for the agents.
const restFactor = 4;

/** @type {Map<string, Slot>} */
const slots = new Map();
/** @type {Set<string>} */
const drawn = new Set();

/**
 * Gives the last answer for `name`, which stays on show while the next is on its way.
 * @param {string} name
 * @param {string} path
 * @param {{holdsStill?: boolean, isConstant?: boolean}} options With the first it is not renewed
 *   while the agents run, and with the second never.
 * @returns {Resource<any>}
 */
export function resource(name, path, { holdsStill = false, isConstant = false } = {}) {
  const slot = slots.get(name) ??
    { resource: {}, path: "", version: "", isLoading: false, restsUntil: 0 };
  slots.set(name, slot);
  drawn.add(name);
  const version = isConstant ? "" : state.status?.version ?? "";
  const isRunning = state.status?.state === "running";
  const isResting = isRunning && (holdsStill || performance.now() < slot.restsUntil);
  const isNew = slot.path !== path;
  if (isNew) slot.resource = { ...slot.resource, isOutdated: true };
  if (!slot.isLoading && (isNew || (slot.version !== version && !isResting)))
    load(slot, path, version);
  return slot.resource;
}

/** @param {Slot} slot @param {string} path @param {string} version */
async function load(slot, path, version) {
  Object.assign(slot, { path, version, isLoading: true });
  const began = performance.now();
  try {
    slot.resource = { data: await call("GET", path) };
  } catch (error) {
    const { status, message } = /** @type {import("./server.js").Refusal} */ (error);
    // The last that was seen is of more use than a lost connection told in every panel.
    if (status !== 0 || !slot.resource.data) slot.resource = { error: message };
  }
  slot.isLoading = false;
  slot.restsUntil = performance.now() + restFactor * (performance.now() - began);
  update();
}

/**
 * Has `name` asked for again, although nothing has changed.
 * @param {string} name
 */
export function forget(name) {
  slots.delete(name);
}

/** After each drawing. Returns whether anything is still on its way. */
export function sweep() {
  for (const name of slots.keys()) if (!drawn.has(name)) slots.delete(name);
  drawn.clear();
  return [...slots.values()].some((slot) => slot.isLoading);
}
