// The links in the settings: one that invites friends, and one that carries this character elsewhere.

import { shownKey } from "../net/keys.js";
import { inviteLink, personalLink } from "../net/links.js";
import { askCharacters } from "../net/requests.js";
import { storageWorks } from "../storage.js";
import { button, el } from "./dom.js";
import { qrCode } from "./qr.js";

const RECHECK_MS = 5000;
const BY_RECOVERY =
  "You came in by a recovery link, which works for nobody else. Open the world's usual link once, and it will be here to share.";
const CODE_CHANGED =
  "The host has changed the join code since you came in. Ask them for the new link: you will need it to come back, too.";
const ONLY_HERE =
  "This address works only on this computer. The host's terminal says how to let others in.";

/** A QR code, unless no other device could follow it. @param {string} link @param {string} label */
const forAPhone = (link, label) =>
  ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)
    ? el("small", {}, ONLY_HERE)
    : qrCode(link, label);

export class Sharing {
  /** What the host last said of the code that this player came in by. */
  #code;
  #askedMs = -Infinity;
  #copied = "";
  #revealed = false;
  #ticket;
  #connection;

  /** @param {import("../app.js").App} app */
  constructor({ ticket, identity, connection }) {
    this.#ticket = ticket;
    this.#connection = connection;
    this.#code = identity.isRecovery(ticket.joinCode) ? "used" : "invitation";
  }

  /** The menu has closed or turned: hide the secrets, and ask afresh when it is next seen. */
  rest() {
    [this.#revealed, this.#copied, this.#askedMs] = [false, "", -Infinity];
  }

  model() {
    const isDue = performance.now() - this.#askedMs > RECHECK_MS;
    if (isDue && this.#code !== "unknown" && this.#connection?.state === "open") {
      this.#askedMs = performance.now();
      askCharacters(this.#ticket.joinCode, [this.#ticket.key], () => false).then(
        (it) => (this.#code = it?.code ?? this.#code),
      );
    }
    return [this.#code, this.#copied, this.#revealed];
  }

  invitation() {
    if (this.#code !== "invitation")
      return [el("small", {}, this.#code === "unknown" ? CODE_CHANGED : BY_RECOVERY)];
    const link = inviteLink(this.#ticket.joinCode);
    return [
      this.#copyField("Invite link", link, "text"),
      forAPhone(link, "QR code of the invite link"),
    ];
  }

  personal() {
    const { key, joinCode } = this.#ticket;
    const link = this.#code !== "unknown" && personalLink(joinCode, key);
    const type = this.#revealed ? "text" : "password";
    const reveal = () => (this.#revealed = !this.#revealed);
    return [
      !storageWorks() &&
        el("p.problem", {}, "This browser is blocking storage. Keep these somewhere safe."),
      link && [el("small", {}, "Personal link"), this.#copyField("Personal link", link, type)],
      el("small", {}, "Your key, for the title screen at any address"),
      this.#copyField("Your key", shownKey(key), type),
      el(
        "small",
        {},
        "Keep both secret: whoever has one plays as you. Leave this world here before you sail there.",
      ),
      el(
        "div.row",
        {},
        button(this.#revealed ? "Hide them" : "Show them, with a QR code", reveal, {
          key: "reveal",
        }),
      ),
      this.#revealed && el("code", {}, shownKey(key)),
      this.#revealed && link && forAPhone(link, "QR code of your personal link"),
    ].flat();
  }

  /** @param {string} label @param {string} value @param {string} type */
  #copyField(label, value, type) {
    const field = el("input", {
      type,
      value,
      readonly: "",
      "aria-label": label,
      "data-key": label,
    });
    const copy = (/** @type {any} */ { currentTarget }) => {
      // The old way, since `navigator.clipboard` is missing on a plain-http address.
      field.type = "text";
      field.select();
      if (document.execCommand("copy")) this.#copied = label;
      field.type = type;
      currentTarget.focus();
    };
    const words = this.#copied === label ? "Copied ✓" : "Copy";
    return el(
      "div.field",
      {},
      field,
      el("button", { "data-key": `copy ${label}`, onclick: copy }, words),
    );
  }
}
