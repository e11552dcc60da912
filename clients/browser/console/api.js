// Calls the admin routes. The token goes only to this origin, and only in a header.

import { warn } from "./notices.js";

/**
 * @template Answers
 * @typedef {<Action extends keyof Answers & string>(action: Action, body?: object,
 *   query?: Record<string, string>) => Promise<Answers[Action]>} Routes
 */
/** @typedef {Routes<import("./answers.js").WorldAnswers>} WorldRoutes */

// A refresh whose packets are lost must end, or no other would begin.
const POLLED = /\/(worlds|status|invitation|forecast|ticks)$/;
const POLL_PATIENCE_MS = 15_000;

/** Its message is for the person: where the host gave a reason, that is it. */
export class Refusal extends Error {}

export class NoAnswer extends Refusal {
  constructor() {
    super("The host did not answer. When it is back, look whether this was done.");
  }
}

export class Api {
  #token;
  #onRevoked;

  /** @param {string} token @param {() => void} onRevoked */
  constructor(token, onRevoked) {
    this.#token = token;
    this.#onRevoked = onRevoked;
  }

  /** @type {Routes<import("./answers.js").HostAnswers>} */
  host = (action, body, query) =>
    this.#post(`host/${action}${query ? `?${new URLSearchParams(query)}` : ""}`, body);

  /** @param {string} name @returns {WorldRoutes} */
  world(name) {
    return (action, body) => this.#post(`worlds/${encodeURIComponent(name)}/${action}`, body);
  }

  /** @param {string} path @param {object} body @returns {Promise<any>} */
  async #post(path, body = {}) {
    let response, answer;
    try {
      response = await fetch(`admin/${path}`, {
        method: "POST",
        headers: { Authorization: `Bearer ${this.#token}` },
        body: body instanceof Blob ? body : JSON.stringify(body),
        mode: "same-origin",
        redirect: "error",
        signal: POLLED.test(path) ? AbortSignal.timeout(POLL_PATIENCE_MS) : null,
      });
      const isJson = response.headers.get("Content-Type") === "application/json";
      answer = await (isJson ? response.json() : response.ok ? response.blob() : response.text());
    } catch {
      throw new NoAnswer();
    }
    if (answer.saved === false) warn("That holds in the running world, but is not yet saved.");
    if (response.ok) return answer;
    if (response.status === 401) this.#onRevoked();
    if (answer.error) throw new Refusal(answer.error);
    if (response.status === 413) throw new Refusal("That is too large for the host or its proxy.");
    throw new NoAnswer(); // A proxy has answered in its place.
  }
}
