// The voyage on the HUD: the way into the logbook, and what a returning player has missed.

import { towerIn } from "../play/goals.js";
import { lensesSet } from "../play/lenses.js";
import { missedSince } from "../play/logbook.js";
import { omenOf } from "../play/perils.js";
import { UNFOCUSED } from "./dock.js";
import { el, keycap, redrawer, withKeys } from "./dom.js";
import { isFighting } from "./fighting.js";

const MISSED_LINES = 4;
/** Time to see the last warden fall, and to let go of the strike. */
const STORY_AFTER_MS = 3000;

export class Voyage {
  /** It goes under the chart. */
  tab = el("div#voyage");
  welcome = el("div#welcome", { role: "status" });
  #drawTab = redrawer(this.tab);
  #drawWelcome = redrawer(this.welcome);
  /** When the player left, until they have read what they missed. @type {number | null} */
  #leftT = null;
  #storyDueMs = Infinity;
  /** @type {unknown} */
  #landUnderfoot;
  #session;
  #bindings;
  #hud;

  /**
   * @param {import("../play/session.js").Session} session
   * @param {import("../input/bindings.js").Bindings} bindings
   * @param {{open: (part: "next" | "story") => void, announce: (words: string) => void}} hud
   */
  constructor(session, bindings, hud) {
    this.#session = session;
    this.#bindings = bindings;
    this.#hud = hud;
  }

  /** @param {import("../net/codec.js").Message} event */
  observe({ type, left_t }) {
    if (type === "WelcomeBack") this.#leftT = left_t;
    if (type === "VoyageWon") this.#storyDueMs = performance.now() + STORY_AFTER_MS;
  }

  /** Ends the welcome. @returns {"next" | "story"} The part of the logbook to open on. */
  dismiss() {
    const hadNews = this.#leftT !== null;
    this.#leftT = null;
    return hadNews ? "story" : "next";
  }

  update() {
    const { mirror, body } = this.#session;
    const land = mirror.ground.landAt(body.at) ?? null;
    if (this.#session.joined && !mirror.charting && land !== this.#landUnderfoot) {
      // Crossing a causeway ends the welcome. Waking on a land does not.
      if (this.#landUnderfoot !== undefined) this.#leftT = null;
      const omen = omenOf(mirror, land ?? undefined);
      if (omen) this.#hud.announce(`${omen.title}. ${omen.description}`);
      this.#landUnderfoot = land;
    }
    this.#showTab();
    this.#tellStory();
    const news = this.#leftT !== null && { ...this.#missed(this.#leftT), lands: this.#docked() };
    if (news && !news.lines.length) {
      if (mirror.charting) return;
      this.#hud.announce(["Welcome back.", ...news.lands].join(" "));
      return void this.dismiss();
    }
    this.#drawWelcome([news, this.#bindings.device], () => [news && this.#panel(news)]);
  }

  /** The menu takes the keys, so it waits for one who is fighting, down or typing. */
  #tellStory() {
    if (performance.now() < this.#storyDueMs) return;
    const isTyping = document.activeElement?.matches(":read-write");
    if (isTyping || !this.#session.alive || isFighting(this.#session)) return;
    this.#storyDueMs = Infinity;
    this.#hud.open("story");
  }

  #showTab() {
    const { mirror } = this.#session;
    const lenses = towerIn(mirror) ? mirror.content.lighthouse.lenses : [];
    const set = lensesSet(mirror);
    const key = this.#bindings.device !== "touch" && this.#bindings.label("logbook");
    const label = `Logbook: ${set} of ${lenses.length} lenses`;
    this.#drawTab([set, key], () => [
      el(
        "button",
        { ...UNFOCUSED, title: label, "aria-label": label, onclick: () => this.#hud.open(this.dismiss()) },
        el("span", {}, key && keycap(key), " Logbook"),
        el(
          "span.pips",
          {},
          lenses.map((/** @type {any} */ { colour }, /** @type {number} */ i) =>
            el("i", { "--lens": i < set ? colour : undefined }),
          ),
        ),
      ),
    ]);
  }

  /** @param {number} leftT */
  #missed(leftT) {
    return missedSince(this.#session.mirror, leftT, MISSED_LINES);
  }

  #docked() {
    const { mirror } = this.#session;
    if (!mirror.ground.lands.length) return ["No land is docked."];
    return mirror.ground.lands.map((/** @type {any} */ layout) => {
      const omen = omenOf(mirror, layout);
      return `${mirror.content.lands[layout.template].title} is docked${omen ? `. Omen: ${omen.title}` : ""}.`;
    });
  }

  /** @param {ReturnType<typeof missedSince> & {lands: string[]}} news */
  #panel({ lines, more, lands }) {
    const rest = more ? `${more} more in the logbook.` : "The logbook says what to do next.";
    return el(
      "div.panel",
      {},
      el("h3", {}, "While you were away"),
      lines.map(({ words }) => el("p", {}, words)),
      lands.map((words) => el("p", {}, words)),
      el(
        "div.field",
        {},
        el("small", {}, withKeys(this.#bindings, `[{logbook} |]${rest}`)),
        el("button", { ...UNFOCUSED, onclick: () => this.dismiss() }, "OK"),
      ),
    );
  }
}
