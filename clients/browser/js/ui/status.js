// The top corners: the crew's health, the minimap and the tide gauge.

import { NOTHING } from "../mirror/mirror.js";
import { stageName } from "../play/cues.js";
import { omenOf } from "../play/perils.js";
import { paintBadge, paintFrame, paintMinimap } from "../render/painters.js";
import { el, icon, meter, redrawer } from "./dom.js";

/**
 * @typedef {import("../play/session.js").Session} Session
 * @typedef {import("../render/scene.js").Scene} Scene
 */

/** @type {Record<string, string>} */
const SIDE_ARROWS = { east: "→", west: "←", north: "↑", south: "↓" };
const LOW_HEALTH = 0.3;
const MAX_CREW_SHOWN = 8;
const MINIMAP = { width: 400, height: 250 };

export class Crew {
  element = el("div#crew.column", { "aria-label": "Crew" });
  #draw = redrawer(this.element);
  /** Health changes often in a fight, and painting these again is most of a redraw. @type {Map<string, HTMLElement>} */
  #portraits = new Map();

  /** @param {Session} session @param {Scene} scene */
  update({ mirror }, scene) {
    const { DOWNED, DEAD } = mirror.enums.Life;
    const crew = mirror
      .all("PlayerRow")
      .filter((row) => row.body || row.slot !== NOTHING)
      .map(({ player, name, slot, frame }) => {
        const { hp = 0, life = DEAD } = mirror.rows.VitalsRow.get(player) ?? {};
        const plight = life === DOWNED ? "✚ Down" : life === DEAD ? "Adrift" : "";
        return {
          name,
          slot,
          hp,
          plight,
          frame: mirror.nameAt("frames", frame) ?? "",
          own: player === mirror.player,
        };
      })
      .sort((a, b) => Number(b.own) - Number(a.own) || a.slot - b.slot)
      .slice(0, MAX_CREW_SHOWN);
    this.#draw(crew, () =>
      crew.map(({ name, slot, hp, plight, frame, own }) => {
        const look = scene.content.frames[frame];
        const key = own ? frame : slot === NOTHING ? `away ${name}` : `slot ${slot}`;
        if (!this.#portraits.has(key))
          this.#portraits.set(key, own ? icon(paintFrame, look, slot) : icon(paintBadge, slot));
        return el(
          `div.mate.panel.${own ? "own" : ""}.${hp / look.hp < LOW_HEALTH ? "low" : ""}`,
          {},
          this.#portraits.get(key),
          el("b", {}, name),
          plight
            ? el("span.problem", {}, plight)
            : el("small", {}, own ? `${hp} / ${look.hp}` : hp),
          meter(hp / look.hp),
        );
      }),
    );
  }
}

export class Chart {
  #minimap = el("canvas#minimap", { ...MINIMAP, role: "img", "aria-label": "Map" });
  #gauges = el("div");
  element = el("div#chart.panel", {}, this.#minimap, this.#gauges);
  #draw = redrawer(this.#gauges);

  /** @param {Session} session @param {Scene} scene @param {Parameters<typeof paintMinimap>[2]} pings @param {number} nowMs */
  update({ mirror, tides }, scene, pings, nowMs) {
    paintMinimap(this.#minimap, scene, pings);
    const gauges = tides.read(nowMs).map(({ hint, level, violet }, socket) => {
      const row = mirror.rows.LandRow.get(socket);
      const stage = row && stageName(mirror, row.stage);
      const side = mirror.content.home.sockets[socket].facing;
      return {
        title: (row && mirror.definition("lands", row.land)?.title) ?? "Open water",
        words:
          { arriving: "drifting in", leaving: "drifting away" }[/** @type {string} */ (stage)] ??
          (row ? hint : `a land ${hint}`),
        omen: omenOf(mirror, mirror.lands.find((land) => land.row === row)?.layout),
        side: SIDE_ARROWS[side],
        mood: stage === "docked" && violet ? "leaving" : (stage ?? ""),
        level: level.toFixed(2),
      };
    });
    this.#draw(gauges, () =>
      gauges.map(({ title, words, omen, side, mood, level }) =>
        el(
          `div.tide.${mood}`,
          {},
          el("div.porthole", { "--share": level }, side),
          el(
            "div",
            {},
            el("b", {}, title),
            el("small", {}, words),
            omen &&
              el(
                "span.omen",
                { "--omen": omen.colour, title: omen.description },
                el("b", {}, omen.title),
              ),
          ),
        ),
      ),
    );
  }
}
