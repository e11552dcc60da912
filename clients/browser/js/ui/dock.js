// The bottom edge: the dash and Sparks or, in build mode, the structures; and the menu's shortcuts.

import { shortfall } from "../play/items.js";
import { frenzyStacks } from "../play/mutations.js";
import { SOCKETS } from "../play/sparks.js";
import { clamp } from "../render/maths.js";
import { paintSpark, paintStructure } from "../render/painters.js";
import { el, icon, keycap, redrawer, withKeys } from "./dom.js";
import { glyph } from "./glyphs.js";
import { costList } from "./parts.js";
import { toggleFullScreen } from "./viewport.js";

/** @typedef {import("../input/bindings.js").Bindings} Bindings */

/** A button that leaves the keys with the game when it is clicked. */
export const UNFOCUSED = {
  tabindex: -1,
  onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
};

/** @param {HTMLElement[]} dials The dash's, then each socket's. @param {import("../play/session.js").Session} session @param {number} nowMs */
export function showCooldowns(dials, { melee, sparks, frame, mirror }, nowMs) {
  const shares = [
    (melee.dashReadyMs - nowMs) / 1000 / frame.dash_cooldown_s,
    ...SOCKETS.map(
      (socket) => sparks.waitMs(socket, nowMs) / (sparks.loaded(socket)?.cooldownMs ?? Infinity),
    ),
  ];
  for (const dial of dials.slice(1)) dial.classList.toggle("frenzied", frenzyStacks(mirror) > 0);
  dials.forEach((dial, i) =>
    dial.style.setProperty("--share", clamp(shares[i]).toFixed(2)),
  );
}

export class Dock {
  element = el("div#dock.column");
  #draw = redrawer(this.element);
  /** The dash's, then each socket's. @type {HTMLElement[]} */
  #dials = [];
  #session;
  #bindings;

  /** @param {import("../play/session.js").Session} session @param {Bindings} bindings */
  constructor(session, bindings) {
    this.#session = session;
    this.#bindings = bindings;
  }

  update() {
    const { builder, sparks } = this.#session;
    if (builder.active) {
      const cost = (/** @type {string | null} */ name) => (name ? builder.quote(name).cost : []);
      const choices = builder.choices.map((name) => ({ name, affordable: !shortfall(cost(name)) }));
      const chosenCost = cost(builder.choice);
      return this.#draw([choices, builder.choice, chosenCost, this.#bindings.device], () => [
        this.#palette(choices, chosenCost),
      ]);
    }
    const sockets = SOCKETS.map((socket) => ({
      ...sparks.loaded(socket),
      key: this.#bindings.label(`spark${socket + 1}`),
    }));
    const dashKey = this.#bindings.label("dash");
    this.#draw([sockets, dashKey], () => {
      this.#dials = [
        el("div.dial.round.panel", {}, "»", keycap(dashKey)),
        ...sockets.map(({ spark, mutations, key }) =>
          el("div.dial.panel", {}, spark && icon(paintSpark, spark, mutations), keycap(key)),
        ),
      ];
      const titles = ["Dash", ...sockets.map(({ spark }) => spark?.title ?? "Empty")];
      return [
        el(
          "div#abilities.row",
          {},
          this.#dials.map((dial, i) => el("div.ability", {}, dial, titles[i])),
        ),
      ];
    });
  }

  /** Each frame, so that a press shows at once. @param {number} nowMs */
  show(nowMs) {
    showCooldowns(this.#dials, this.#session, nowMs);
  }

  /** @param {{name: string | null, affordable: boolean}[]} choices @param {import("../play/items.js").CostLine[]} cost */
  #palette(choices, cost) {
    const { builder, mirror } = this.#session;
    const { structures } = mirror.content;
    const demolition = {
      title: "Demolish",
      description: "Point at something to see what it gives back.",
    };
    const chosen = builder.choice ? structures[builder.choice] : demolition;
    const slots = choices.map(({ name, affordable }) => {
      const { title } = name ? structures[name] : demolition;
      const onclick = () => (builder.choice = name);
      return el(
        `button.slot.${affordable ? "" : "unaffordable"}`,
        {
          ...UNFOCUSED,
          title,
          "aria-label": title,
          "aria-pressed": name === builder.choice,
          onclick,
        },
        name ? icon(paintStructure, structures[name]) : el("h2.problem", {}, "✗"),
      );
    });
    return el(
      "div#palette.panel.column",
      {},
      el("div.row", {}, el("h3", {}, chosen.title), el("small.roomy-only", {}, chosen.description)),
      el("div.row.costs", {}, costList(mirror.content, cost)),
      el("div.row.choices.scrolls", {}, slots),
      el(
        "small.keys-only",
        {},
        withKeys(
          this.#bindings,
          `${builder.choice ? "{strike} place" : "Hold {strike} to demolish"}  ·  {previous} {next} choose  ·  {build} done`,
        ),
      ),
    );
  }
}

export class Shortcuts {
  element = el("div#shortcuts");
  #draw = redrawer(this.element);

  /** @param {import("../mirror/mirror.js").Mirror} mirror @param {Bindings} bindings @param {(action: string) => void} command */
  update(mirror, bindings, command) {
    const bag = `Bag ${mirror.bag.length}/${mirror.content.player.bag_slots}`;
    const titles = {
      bag,
      craft: "Craft",
      build: "Build",
      sparks: "Sparks",
      chat: "Chat",
      escape: "Menu",
    };
    const shortcuts = Object.entries(titles).map(([action, title]) => ({
      action: /** @type {keyof typeof titles} */ (action),
      title,
      key: bindings.device !== "touch" && bindings.label(action),
    }));
    this.#draw(shortcuts, () => [
      ...shortcuts.map(({ action, title, key }) =>
        el(
          "button",
          { ...UNFOCUSED, onclick: () => command(action) },
          key ? keycap(key) : glyph(action),
          ` ${title}`,
        ),
      ),
      bindings.device === "touch" &&
        document.fullscreenEnabled &&
        el(
          "button",
          { ...UNFOCUSED, "aria-label": "Full screen", onclick: toggleFullScreen },
          glyph("screen"),
        ),
    ]);
  }
}
