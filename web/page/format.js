// Numbers, times and places, as people read them.

/** @param {number} number */
export function count(number) {
  return number.toLocaleString("en");
}

/** @param {number} number */
export function rounded(number) {
  return String(Number(number.toPrecision(3)));
}

/**
 * As "250ms", "1.5s" or "2min 10s".
 * @param {number} ms
 */
export function duration(ms) {
  if (ms < 1) return "0s";
  if (ms < 1000) return `${Math.floor(ms)}ms`;
  if (ms < 60000) return `${Math.floor(ms / 100) / 10}s`;
  /** @type {[string, number][]} */
  const units = [["d", 86400000], ["h", 3600000], ["min", 60000], ["s", 1000]];
  const index = units.findIndex(([, size]) => ms >= size);
  const [[major, majorSize], [minor, minorSize]] = units.slice(index);
  const rest = Math.floor((ms % majorSize) / minorSize);
  return `${Math.floor(ms / majorSize)}${major}${rest > 0 ? ` ${rest}${minor}` : ""}`;
}

/**
 * As "02:10.250", with hours if there are any.
 * @param {number} ms
 */
export function clock(ms) {
  const hours = Math.floor(ms / 3600000);
  return (hours > 0 ? `${hours}:` : "") + new Date(ms % 3600000).toISOString().slice(14, 23);
}

/** @param {string} place */
export function splitPlace(place) {
  const colon = place.lastIndexOf(":");
  return { file: place.slice(0, colon), line: Number(place.slice(colon + 1)) };
}

/**
 * Without its folders.
 * @param {string} path
 */
export function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * The server's messages are clauses.
 * @param {string} clause
 */
export function sentence(clause) {
  return clause.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1))
    .replace(/[^.?]$/, "$&.");
}
