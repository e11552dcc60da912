// The title screen: a name, a join code, and perhaps a key from another browser.

import { joinCodeIn } from "../net/identity.js";

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);

export class Title {
  /** @type {HTMLElement} */
  element = byId("title");
  #identity;
  #join;

  /** @param {import("../net/identity.js").Identity} identity @param {(name: string, joinCode: string) => void} join */
  constructor(identity, join) {
    this.#identity = identity;
    this.#join = join;
    byId("name").value = identity.recall("name", "");
    byId("code").value = location.hash.slice(1) || identity.recall("joinCode", "");
    // The mark is for this code alone, so it must not stay in the address for the next.
    if (this.#noteRecovery(location.href))
      history.replaceState(null, "", location.pathname + location.hash);
    byId("sail").disabled = false;
    this.say("");
    byId("join").addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#submit();
    });
    byId(byId("name").value ? "sail" : "name").focus();
  }

  /** @param {boolean} shown */
  show(shown) {
    if (shown !== this.element.hidden) return;
    // A hidden field keeps the focus for a frame, and would swallow the first key.
    /** @type {HTMLElement} */ (document.activeElement).blur();
    this.element.hidden = !shown;
    if (shown) byId("sail").focus();
  }

  /** @param {string} name */
  joinAs(name) {
    byId("name").value = name;
    this.#submit();
  }

  /** @param {string} words */
  say(words) {
    byId("join-status").textContent = words;
  }

  #submit() {
    const name = byId("name").value.trim();
    const joinCode = joinCodeIn(byId("code").value);
    const key = byId("key").value.trim();
    if (!name) return this.#object("name", "Type the name that your friends will see.");
    if (!joinCode)
      return this.#object(
        "code",
        "A join code is 8 letters and digits. You can paste the whole invite link.",
      );
    if (key && !this.#identity.adoptKey(key))
      return this.#object(
        "key",
        "A key is 32 letters and digits. Copy it from Settings in the other browser.",
      );
    byId("key").value = "";
    this.#noteRecovery(byId("code").value);
    this.#identity.remember("name", name);
    this.#join(name, joinCode);
  }

  /** A recovery code looks like any other, so its link says what it is. @param {string} link */
  #noteRecovery(link) {
    const marked = link.includes("?recovery#");
    if (marked) this.#identity.remember("recoveryCode", joinCodeIn(link));
    return marked;
  }

  /** @param {string} field @param {string} words */
  #object(field, words) {
    this.say(words);
    byId(field).focus();
  }
}
