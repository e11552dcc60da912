// The one menu, with a tab for each page. The world does not pause behind it.

import { BagPage } from "./bag.js";
import { CraftingPage } from "./crafting.js";
import { el, redrawer, withKeys } from "./dom.js";
import { glyph } from "./glyphs.js";
import { LighthousePage } from "./lighthouse.js";
import { LoadoutPage } from "./loadout.js";
import { LogbookPage } from "./logbook.js";
import { MutationsPage } from "./mutations.js";
import { SandboxPage } from "./sandbox.js";
import { SettingsPage } from "./settings.js";

/**
 * A `hidden` page has no tab, and stands under that of the settings.
 * @typedef {{title: string, hidden?: boolean, chosen?: unknown, model: () => unknown,
 *   render: (model: any) => import("./dom.js").Child[]}} Page
 */

export class Menu {
  /** The name of the page that is showing. @type {string | null} */
  page = null;
  #tabs = el("nav.row");
  #body = el("div#page");
  /** @type {HTMLElement} */
  element = el(
    "section#menu.panel",
    { hidden: "", role: "dialog", "aria-label": "Menu" },
    this.#tabs,
    this.#body,
  );
  #drawTabs = redrawer(this.#tabs);
  #drawBody = redrawer(this.#body);
  #app;
  #bag;
  #lighthouse;
  #settings;
  /** @type {Record<string, Page>} */
  #pages;

  /** @param {import("../app.js").App} app @param {import("../play/session.js").Session} session */
  constructor(app, session) {
    this.#app = app;
    this.#bag = new BagPage(session);
    this.#settings = new SettingsPage(app);
    const mutations = new MutationsPage(session);
    this.#lighthouse = new LighthousePage(session, app.bindings, (mutation) => {
      mutations.chosen = mutation;
      this.show("mutations");
    });
    this.logbook = new LogbookPage(session, app.bindings, (page) => this.show(page));
    this.#pages = {
      bag: this.#bag,
      craft: new CraftingPage(session),
      sparks: new LoadoutPage(session, app.bindings),
      ...(session.mirror.content.index.mutations && { mutations }),
      ...(this.#lighthouse.exists && { lighthouse: this.#lighthouse }),
      logbook: this.logbook,
      ...(app.world.sandbox && { sandbox: new SandboxPage(session) }),
      settings: this.#settings,
      feedback: app.feedback,
    };
    this.element.addEventListener("click", (event) => {
      if (/** @type {Element} */ (event.target).closest("button")) app.cue({ type: "click" });
      this.update();
    });
  }

  /** The list of controls, while it waits for a key. */
  get rebinder() {
    return this.#settings.keys.waiting ? this.#settings.keys : null;
  }

  get #tabbed() {
    return Object.entries(this.#pages).filter(([, page]) => !page.hidden);
  }

  get #tab() {
    return this.page && !this.#pages[this.page].hidden ? this.page : "settings";
  }

  /** Shows what the last session's menu did, so that a reconnection gives no key or button a new meaning. @param {Menu} earlier @param {string} [focused] */
  resume(earlier, focused = "") {
    if (!earlier.page || !(earlier.page in this.#pages)) return;
    this.show(earlier.page, earlier.#bag.chest);
    this.#pages[earlier.page].chosen = earlier.#pages[earlier.page].chosen;
    this.update();
    this.#body.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus();
  }

  /** @param {string | null} page Null closes it. @param {number} chest */
  show(page, chest = 0) {
    if (!page !== !this.page) this.#app.cue({ type: page ? "open" : "close" });
    this.page = page;
    this.#bag.open(chest);
    this.#lighthouse.chosen = null;
    this.#settings.keys.rest();
    this.#settings.sharing.rest();
    this.element.hidden = !page;
    this.update();
    for (const part of [this.#body, ...this.#body.children]) part.scrollTop = 0;
    // What is chosen already, so that a stray Space or Enter changes nothing.
    const chosen = "[aria-pressed=true]";
    if (page) (this.#body.querySelector(chosen) ?? this.#tabs.querySelector(chosen)).focus();
    else /** @type {HTMLElement} */ (document.activeElement).blur();
  }

  /** @param {number} by */
  turn(by) {
    const names = this.#tabbed.map(([name]) => name);
    this.show(
      names.at((names.indexOf(this.#tab) + by) % names.length) ?? null,
      this.#bag.chest,
    );
  }

  update() {
    if (!this.page) return;
    const { bindings } = this.#app;
    const page = this.#pages[this.page];
    const model = page.model();
    this.#drawBody([this.page, model], () => page.render(model));
    this.#drawTabs([this.page, bindings.device, this.#tabbed.length], () => [
      ...this.#tabbed.map(([name, { title }]) =>
        el(
          "button",
          {
            "data-key": name,
            "aria-pressed": name === this.#tab,
            onclick: () => this.show(name, this.#bag.chest),
          },
          title,
        ),
      ),
      el(
        "button",
        { "data-key": "close", "aria-label": "Close", onclick: () => this.show(null) },
        bindings.device === "touch" ? glyph("cross") : withKeys(bindings, "Close {escape}"),
      ),
    ]);
  }
}
