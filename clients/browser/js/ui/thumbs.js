// The controls under a player's thumbs. input/touch.js reads them.

import { SOCKETS } from "../play/sparks.js";
import { paintSpark } from "../render/painters.js";
import { angleOf, distance } from "../rules/geometry.js";
import { showCooldowns } from "./dock.js";
import { el, icon, redrawer } from "./dom.js";
import { glyph } from "./glyphs.js";
import { useWords } from "./markers.js";

const PING_REACH_UNITS = 9;
/** For the aim to reach the host before a windup ends there. */
const WINDUP_MARGIN_MS = 120;

/**
 * @param {"swing" | "cast" | "button"} kind @param {string} action @param {string} label
 * @param {Node | null} picture @param {Record<string, any>} more
 */
function control(kind, action, label, picture, more = {}) {
  const properties = {
    role: "button",
    "aria-label": label,
    "data-touch": kind,
    "data-action": action,
  };
  return el(
    `div.thumb.${action}`,
    { ...properties, ...more },
    picture,
    el("small", {}, label),
    el("i"),
  );
}

export class Thumbs {
  #guide = el("div#guide");
  #use = control("button", "use", "Use", glyph("use"));
  #actions = el("div");
  #cluster = el("div#cluster", {}, this.#actions, this.#use);
  element = el(
    "div#thumbs",
    {},
    this.#guide,
    el("div#stick", { "data-touch": "stick", "aria-label": "Walk" }, el("div", {}, el("i"))),
    this.#cluster,
  );
  #draw = redrawer(this.#actions);
  /** @type {HTMLElement[]} */
  #dials = [];
  #app;
  #session;

  /** @param {import("../app.js").App} app @param {import("../play/session.js").Session} session */
  constructor(app, session) {
    this.#app = app;
    this.#session = session;
  }

  update() {
    const { builder, sparks, usable, revivable, alive } = this.#session;
    const building = builder.active && (builder.choice ? "Place" : "Demolish");
    const sockets = SOCKETS.map((socket) => sparks.loaded(socket));
    this.#draw([building, sockets], () =>
      building ? this.#building(building) : this.#fighting(sockets),
    );
    this.#cluster.classList.toggle("down", !alive);
    const verb = revivable ? "Revive" : usable && !building && useWords(usable);
    this.#use.hidden = !verb;
    if (verb && verb !== this.#use.ariaLabel)
      this.#use.ariaLabel = this.#use.querySelector("small").textContent = verb;
  }

  /** Each frame: the cooldowns, and a line along the aim of what is being dragged. @param {number} nowMs */
  show(nowMs) {
    const { body, reticle, builder } = this.#session;
    showCooldowns(this.#dials, this.#session, nowMs);
    this.#cluster.style.setProperty("--hold", builder.hold.share.toFixed(2));
    const cast = this.#cluster.querySelector("[data-touch=cast].aiming");
    this.#guide.hidden = !cast;
    if (!cast) return;
    const [from, to] = [body.shown, reticle].map(({ x, y }) => this.#app.renderer.toScreen(x, y));
    Object.assign(this.#guide.style, {
      color: cast.style.getPropertyValue("--tint"),
      width: `${distance(from, to)}px`,
      transform: `translate(${from.x}px, ${from.y}px) rotate(${angleOf(this.#session.aim)}rad)`,
    });
  }

  /** @param {ReturnType<import("../play/sparks.js").Sparks["loaded"]>[]} sockets */
  #fighting(sockets) {
    const cast = (/** @type {number} */ reach, /** @type {number} */ windupS) => ({
      "data-reach": reach,
      "data-windup-ms": windupS * 1000 + WINDUP_MARGIN_MS,
    });
    this.#dials = [
      control("button", "dash", "Dash", glyph("dash")),
      ...sockets.map((loaded, socket) =>
        control(
          "cast",
          `spark${socket + 1}`,
          loaded?.spark.title ?? "Empty",
          loaded && icon(paintSpark, loaded.spark, loaded.mutations),
          {
            ...cast(loaded?.stats.range ?? 1, loaded?.spark.windup_s ?? 0),
            "--tint": loaded?.spark.colour,
          },
        ),
      ),
    ];
    return [
      control("swing", "strike", "Strike", glyph("strike")),
      control("cast", "mark", "Ping", glyph("mark"), cast(PING_REACH_UNITS, 0)),
      ...this.#dials,
    ];
  }

  /** @param {string} verb */
  #building(verb) {
    const onclick = () => (this.#session.builder.active = false);
    return [
      control("button", "strike", verb, glyph(verb === "Place" ? "place" : "cross")),
      el("button.thumb.done", { onclick }, "Done"),
    ];
  }
}
