// Requests to the server, and its token.

const tokenKey = "tenet-token";

export class Refusal extends Error {
  /** @param {number} status Zero if there was no answer. @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {string} token */
export function setToken(token) {
  sessionStorage.setItem(tokenKey, token);
}

export function hasToken() {
  return Boolean(sessionStorage.getItem(tokenKey));
}

/** A browser sends no fragment to a server. It leaves the address bar too, which others may see. */
export function takeTokenFromAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return;
  setToken(token);
  history.replaceState(null, "", location.pathname);
}

/**
 * @param {string[]} segments
 * @param {Record<string, string | number | boolean | undefined>} query
 */
export function pathOf(segments, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return segments.map(encodeURIComponent).join("/") + (given.length > 0 ? `?${search}` : "");
}

/**
 * @param {string} method
 * @param {string} path From the server's root, which a proxy may have moved.
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  let response, answer;
  try {
    response = await fetch(`../${path}`, {
      method,
      headers: { Authorization: `Bearer ${sessionStorage.getItem(tokenKey) ?? ""}` },
      body: body && JSON.stringify(body),
    });
    answer = await response.json();
  } catch (error) {
    throw new Refusal(0, "the server does not answer");
  }
  if (!response.ok) throw new Refusal(response.status, answer.error.message);
  return answer;
}
