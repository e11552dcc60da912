// The title screen: a name, a join code, and perhaps a key from another browser.

import { isVisible } from "../mirror/names.js";
import { decide } from "../net/boarding.js";
import { keyIn, shownKey } from "../net/keys.js";
import { isRecoveryLink, joinCodeIn, keyTextIn } from "../net/links.js";
import { reclaim } from "../net/reclaim.js";
import { askCharacters } from "../net/requests.js";
import { storageWorks } from "../storage.js";
import { el } from "./dom.js";

/** @typedef {import("../net/connection.js").Ticket} Ticket */

const NO_STORAGE =
  "This browser is blocking storage, so it may forget your character. Once you are in, keep the personal link from Settings.";

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);

/** Not a submit button. @param {string} label @param {() => void} choose */
function choice(label, choose, look = "") {
  // It may have appeared under the pointer, between the halves of a double click.
  const onclick = (/** @type {MouseEvent} */ { detail }) => detail > 1 || choose();
  return el(`button.${look}`, { type: "button", onclick }, label);
}

export class Title {
  /** @type {HTMLElement} */
  element = byId("title");
  /** What the world of the last code says of itself. @type {import("../net/requests.js").About | null} */
  about = null;
  #greeting = el("div#greeting");
  #choices = el("div#choices");
  #others = el("div#others");
  #identity;
  #join;
  #leave;
  #unknownCodeWords;
  /** Counts tries to join, so that the answer to one that was overtaken is dropped. */
  #attempts = 0;

  /**
   * @param {import("../net/identity.js").Identity} identity @param {string} unknownCodeWords
   * @param {(ticket: Promise<Ticket | null>, joinCode: string) => void} join The socket opens while
   *   the ticket is being decided, and is closed again if there is none.
   * @param {() => void} leave Ends any such try.
   */
  constructor(identity, unknownCodeWords, join, leave) {
    this.#identity = identity;
    this.#unknownCodeWords = unknownCodeWords;
    this.#join = join;
    this.#leave = leave;
    byId("join").prepend(this.#greeting);
    byId("returning").append(choice("No key? Ask the host for your character", () => this.#reclaim()));
    byId("join-status").after(this.#choices);
    byId("returning").before(this.#others);
    if (!storageWorks()) byId("returning").after(el("p.problem", { role: "alert" }, NO_STORAGE));
    byId("code").value = joinCodeIn(location.hash) ?? location.hash.slice(1);
    byId("sail").disabled = false;
    this.say("");
    byId("join").addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#submit();
    });
    byId("join").addEventListener("input", () => this.#choices.firstChild && this.#callOff());
    byId("code").addEventListener("input", () => this.#greet(null));
    this.#fill();
    byId(byId("name").value ? "sail" : "name").focus();
    identity.restored.then(() => this.#fill());
  }

  /** @param {boolean} shown */
  show(shown) {
    if (shown !== this.element.hidden) return;
    // A hidden field keeps the focus for a frame, and would swallow the first key.
    /** @type {HTMLElement} */ (document.activeElement).blur();
    this.element.hidden = !shown;
    byId("name").value = byId("key").value = "";
    this.#fill();
    if (shown) byId("sail").focus();
  }

  /** Goes ahead unasked if the address has a name, a key or a recovery. @param {string | null} name */
  followLink(name) {
    const personal = this.#takeFrom(location.href);
    // Neither a key nor a recovery's mark may stay in the address, to be shared or used again.
    if (personal) history.replaceState(null, "", `${location.pathname}#${byId("code").value}`);
    if (name) byId("name").value = name;
    if (name || personal) this.#submit();
    else this.#preview();
  }

  /** Joins again as this tab was playing before it loaded afresh. @param {Ticket} ticket */
  resume({ key, name, joinCode }) {
    byId("name").value = name;
    this.#join(this.#ticketFor({ name, joinCode, key: null, ownKey: key }), joinCode);
  }

  /** @param {string} words @param {HTMLElement[]} choices They stand in for "Set sail". */
  say(words, choices = []) {
    byId("join-status").textContent = words;
    this.#choices.replaceChildren(...choices);
    byId("sail").hidden = choices.length > 0;
  }

  /** @param {Title["about"]} about */
  #greet(about) {
    this.about = about;
    document.title = about?.name ? `${about.name} · Driftlands` : "Driftlands";
    const lines = [
      about?.name && el("h2", {}, el("bdi", {}, about.name)),
      about?.motd && el("p", {}, el("bdi", {}, about.motd)),
    ];
    this.#greeting.replaceChildren(...lines.filter(Boolean));
  }

  /** Of a link's world, before anything is typed. */
  async #preview() {
    const joinCode = joinCodeIn(location.hash);
    const answer = joinCode && (await askCharacters(joinCode, [], () => false));
    if (answer && joinCode === joinCodeIn(byId("code").value)) this.#greet(answer.world ?? null);
  }

  #callOff() {
    this.#attempts++;
    this.say("");
  }

  async #reclaim() {
    const [name, joinCode] = [byId("name").value.trim(), joinCodeIn(byId("code").value)];
    if (!isVisible(name)) return this.#complainOf("name", "Type the name that you played under.");
    if (!joinCode) return this.#complainOf("code", "Paste the world's invite link first.");
    this.#leave();
    const attempt = ++this.#attempts;
    const isWanted = () => attempt === this.#attempts;
    const show = (/** @type {string} */ digits) => {
      byId("returning").open = false;
      this.say(`To be ${name} again, read this code to whoever hosts, and keep this page open.`, [
        el("output#short-code", {}, `${digits.slice(0, 3)} ${digits.slice(3)}`),
        choice("Cancel", () => this.#callOff()),
      ]);
    };
    this.say("Asking…");
    const { ticket, words = "" } = await reclaim(this.#identity, name, joinCode, show, isWanted);
    if (!isWanted()) return;
    if (ticket) this.#accept(ticket);
    else this.say(words);
  }

  /** From what this browser remembers, where nothing was typed. */
  #fill() {
    const identity = this.#identity;
    byId("name").value ||= identity.recall("name", "");
    byId("code").value ||= identity.recall("joinCode", "");
    // A key with neither was made for this browser and never played, unless the first release kept it.
    const others = identity.keyring
      .slice(1)
      .filter(({ key, name }) => name || key === identity.recall("previousKey", ""));
    this.#others.replaceChildren(
      ...others.map((kept) =>
        choice(`Switch to ${kept.name || "your earlier key"}`, () => this.#switchTo(kept)),
      ),
    );
  }

  /** @param {import("../net/identity.js").Kept} kept */
  #switchTo({ key, code }) {
    const typed = joinCodeIn(byId("code").value);
    // A recovery code admits only the key that used it.
    if (code && (!typed || this.#identity.isRecovery(typed))) byId("code").value = code;
    byId("key").value = shownKey(key);
    this.#submit();
  }

  /** Takes a link's key, or notes its mark. @param {string} link @returns {boolean} Whether it had either. */
  #takeFrom(link) {
    if (isRecoveryLink(link)) this.#identity.remember("recoveryCode", joinCodeIn(link));
    if (keyTextIn(link)) {
      byId("key").value = keyTextIn(link);
      byId("code").value = joinCodeIn(link) ?? "";
    }
    return isRecoveryLink(link) || Boolean(keyTextIn(link));
  }

  #submit() {
    this.#takeFrom(byId("code").value);
    this.#takeFrom(byId("key").value);
    const name = byId("name").value.trim();
    const joinCode = joinCodeIn(byId("code").value);
    const key = keyIn(byId("key").value);
    const hasKey = Boolean(byId("key").value.trim());
    // A character that a key or a recovery opens has a name already.
    if (!isVisible(name) && !hasKey && !this.#identity.isRecovery(joinCode))
      return this.#complainOf("name", "Type the name that your friends will see.");
    if (!joinCode)
      return this.#complainOf(
        "code",
        "A join code is 8 letters and digits. You can paste the whole invite link.",
      );
    if (hasKey && !key)
      return this.#complainOf(
        "key",
        "That key has a mistake in it. Copy it again from Settings in the other browser.",
      );
    this.#join(this.#ticketFor({ name, joinCode, key }), joinCode);
  }

  /** @param {import("../net/boarding.js").Form} form */
  async #ticketFor(form) {
    const attempt = ++this.#attempts;
    const isWanted = () => attempt === this.#attempts;
    const {
      ticket,
      words = "",
      choices = [],
    } = await decide(this.#identity, form, this.#unknownCodeWords, isWanted, (about) =>
      this.#greet(about),
    );
    if (ticket || !isWanted()) return ticket ?? null;
    const buttons = choices.map(({ label, ticket }, i) =>
      choice(label, () => this.#accept(ticket), i ? "" : "primary"),
    );
    const cancel = choice("Cancel", () => {
      byId("key").value = "";
      this.say("");
      byId("sail").focus();
    });
    if (form.key && !choices.length) byId("returning").open = true;
    this.say(words, choices.length ? [...buttons, cancel] : []);
    cancel.focus(); // so that a second Enter switches nobody
    return null;
  }

  /** @param {Ticket} ticket */
  #accept(ticket) {
    this.#identity.keep(ticket);
    this.#join(Promise.resolve(ticket), ticket.joinCode);
  }

  /** @param {string} field @param {string} words */
  #complainOf(field, words) {
    this.say(words);
    if (field === "key") byId("returning").open = true;
    byId(field).focus();
  }
}
