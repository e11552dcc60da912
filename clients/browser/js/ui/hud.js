// The whole interface of one session: it lays the parts out, feeds them, and routes commands.

import { Dock, Shortcuts } from "./dock.js";
import { el, redrawer } from "./dom.js";
import { Hints } from "./hints.js";
import { Markers } from "./markers.js";
import { Menu } from "./menu.js";
import { Meters } from "./meters.js";
import { Notices, newsOf } from "./notices.js";
import { PlightPanels } from "./plight.js";
import { Chart, Crew } from "./status.js";
import { Thumbs } from "./thumbs.js";
import { Voyage } from "./voyage.js";

/**
 * @typedef {import("../net/codec.js").Message} Message
 * @typedef {import("../render/scene.js").Scene} Scene
 */

/** Panels take turns, one to a frame, so that no frame pays for them all. */
const PANEL_TURN_MS = 15;
/** @type {Record<string, string>} */
const CREW_NEWS = {
  PlayerJoined: "joined",
  PlayerLeft: "left",
  PlayerDowned: "is down",
  PlayerRevived: "is back up",
};
/** What using each kind of structure opens. @type {Record<string, string>} */
const PAGE_OF = { chest: "bag", station: "craft", shrine: "mutations", lighthouse: "lighthouse" };
const NOT_SAVING =
  "The host cannot save. You can play on, but new progress may be lost. Tell whoever runs it.";

export class Hud {
  #crew = new Crew();
  #chart = new Chart();
  #shortcuts = new Shortcuts();
  #notices = new Notices();
  #banners = el("div.column", { role: "alert" });
  #drawBanners = redrawer(this.#banners);
  #turn = 0;
  #turnMs = 0;
  #app;
  #session;
  #connection;
  #dock;
  #hints;
  #markers;
  #plight;
  #thumbs;
  #voyage;

  /**
   * @param {import("../app.js").App} app
   * @param {import("../net/connection.js").Connection} connection
   * @param {import("../play/session.js").Session} session
   */
  constructor(app, connection, session) {
    this.#app = app;
    this.#connection = connection;
    if (connection.interruption) this.#notices.add(connection.interruption, "news");
    this.#session = session;
    this.#dock = new Dock(session, app.bindings);
    this.#hints = new Hints(app, session);
    this.#markers = new Markers(app, session);
    this.#thumbs = new Thumbs(app, session);
    this.#plight = new PlightPanels(session, app.bindings);
    this.menu = new Menu(app, session);
    this.meters = new Meters(connection, session, app.overlay);
    this.#voyage = new Voyage(session, app.bindings, {
      open: (part) => this.#openLogbook(part),
      announce: (words) => this.#notices.add(words, "news"),
    });
    this.#chart.element.append(this.#voyage.tab);
    this.#markers.keepClearOf(this.#chart.element);
    const heralds = el(
      "div#heralds.column",
      {},
      this.#banners,
      this.#voyage.welcome,
      this.#plight.loss,
      this.#hints.element,
    );
    const parts = [
      this.#markers,
      this.#thumbs,
      this.#crew,
      this.#chart,
      this.#dock,
      this.#shortcuts,
      this.#notices,
      this.menu,
    ];
    this.elements = [this.#plight.element, ...parts.map((part) => part.element), heralds];
  }

  /** @param {Scene} scene @param {number} nowMs */
  update(scene, nowMs) {
    const touch = this.#app.bindings.device === "touch";
    const panels = [
      () => this.#crew.update(this.#session, scene),
      () => this.#chart.update(this.#session, scene, this.#markers.pings(nowMs), nowMs),
      () => this.#dock.update(),
      () => touch && this.#thumbs.update(),
      () => this.#hints.update(),
      () => this.#voyage.update(),
      () => this.menu.update(),
      () =>
        this.#shortcuts.update(this.#session.mirror, this.#app.bindings, (action) =>
          this.command(action),
        ),
      () => this.#showBanners(),
      () => this.#plight.update(),
    ];
    const turns = Math.min(panels.length, Math.floor((nowMs - this.#turnMs) / PANEL_TURN_MS));
    if (turns) this.#turnMs = nowMs;
    for (let i = 0; i < turns; i++) panels[this.#turn++ % panels.length]();
    this.#app.chat.flush(this.#connection, this.#session.mirror.content.netcode, nowMs);
    (touch ? this.#thumbs : this.#dock).show(nowMs);
    this.#markers.update(scene, this.#hints.current, this.#notices.rooms, nowMs);
  }

  /** @param {Message} event @param {Message} [before] */
  observe(event, before) {
    const { mirror } = this.#session;
    this.#hints.observe(event);
    this.#voyage.observe(event);
    this.#markers.observe(event);
    if (event.type === "Refused") {
      this.#notices.add(event.words, "refusal");
      this.#app.cue({ type: "refuse" });
    }
    if (event.type === "Used")
      this.menu.show(PAGE_OF[event.kind], event.kind === "chest" ? event.instance : 0);
    const news = newsOf(mirror, event, before);
    if (news) this.#notices.add(news, "news");
    const player = mirror.rows.PlayerRow.get(event.player);
    if (player && event.type === "Said")
      this.#app.chat.hear(player, event.text, event.player === mirror.player);
    if (player && event.type in CREW_NEWS && event.player !== mirror.player)
      this.#app.chat.tell(player, CREW_NEWS[event.type]);
  }

  /** @param {string} action */
  command(action) {
    const { menu } = this;
    const { builder } = this.#session;
    switch (action) {
      case "bag":
      case "craft":
      case "sparks":
        return menu.show(menu.page === action ? null : action);
      case "logbook":
        return menu.page === action ? menu.show(null) : this.#openLogbook(this.#voyage.dismiss());
      case "build":
        builder.active = !builder.active;
        return menu.show(null);
      case "previous":
      case "next":
        if (menu.page) menu.turn(action === "next" ? 1 : -1);
        else if (builder.active) builder.cycle(action === "next" ? 1 : -1);
        return;
      case "chat":
        return this.#app.chat.open();
      case "debug":
        return void this.#app.overlay.toggleAttribute("hidden");
      case "back":
      case "escape":
        if (this.#app.chat.isOpen) this.#app.chat.close();
        else if (menu.page) menu.show(null);
        else if (builder.active) builder.active = false;
        else if (action === "escape") menu.show("settings");
    }
  }

  /** @param {"next" | "story"} part */
  #openLogbook(part) {
    this.menu.logbook.chosen = part;
    this.menu.show("logbook");
  }

  #showBanners() {
    const { state, words } = this.#connection;
    const banners = [
      state !== "open" && `Reconnecting… ${words}`,
      this.#session.mirror.rows.Saving.get(0)?.ok === false && NOT_SAVING,
      this.#session.departure.words,
    ];
    this.#drawBanners(banners, () =>
      banners.map((banner) => banner && el("p.banner.panel", {}, banner)),
    );
  }
}
