// Labels pinned to places in the world. One whose place is off screen waits at the edge, pointing.

import { distance, middle } from "../rules/geometry.js";
import { standingWardens } from "../play/lairs.js";
import { shrineIsLit } from "../play/shrine.js";
import { PALETTE, playerStyle } from "../render/palette.js";
import { el, redrawer, withKeys } from "./dom.js";

/**
 * @typedef {import("../rules/geometry.js").Point} Point
 * @typedef {Point & {width: number, height: number}} Room
 * @typedef {object} Marker
 * @property {string} key
 * @property {Point} at
 * @property {string} [name] Someone's own words, shown as they are.
 * @property {string} [words] Ours, which may name keys.
 * @property {string} [colour]
 * @property {"afar" | "near" | "always"} shown Only while off screen, only while on it, or both.
 * @property {number} [share] How much of it is filled, by a hold.
 * @property {number} lift How far above the place it floats, in units.
 */

const MARK_SHOWN_MS = 6000;
/** The pixels that markers keep from the chart, the least height of a row, and the gap between rows. */
const ROOM = { x: 110, y: 26, gap: 2 };
/** The ovals that markers keep within, as shares of the window. Each clears its layout's panels. */
const ORBITS = {
  roomy: { x: 0.3, y: 0.3 },
  upright: { x: 0.42, y: 0.14 },
  sideways: { x: 0.26, y: 0.18 },
};

/** @type {Record<string, string>} */
const USES = { station: "Craft", shrine: "Mutate", lighthouse: "Tend" };

/** What using a structure would do. @param {NonNullable<import("../play/session.js").Session["usable"]>} usable */
export const useWords = ({ row, definition }) =>
  USES[definition.kind] ?? (row.open ? "Close" : "Open");

/** @param {HTMLElement} element */
const sizeOf = (element) => ({ width: element.offsetWidth, height: element.offsetHeight });

export class Markers {
  element = el("div#markers");
  /** @type {Map<string, {element: HTMLElement, draw: ReturnType<typeof redrawer>, size: {width: number, height: number}}>} */
  #drawn = new Map();
  /** Each slot's last map ping. @type {Map<number, Point & {slot: number, untilMs: number}>} */
  #marks = new Map();
  /** Where the chart is, which would hide them. */
  #chart = { left: Infinity, bottom: 0 };
  #session;
  #app;

  /** @param {import("../app.js").App} app @param {import("../play/session.js").Session} session */
  constructor(app, session) {
    this.#app = app;
    this.#session = session;
  }

  /** @param {HTMLElement} chart */
  keepClearOf(chart) {
    const observer = new ResizeObserver(() => (this.#chart = chart.getBoundingClientRect()));
    for (const each of [chart, this.element]) observer.observe(each);
  }

  /** @param {import("../net/codec.js").Message} event */
  observe({ type, owner, x, y }) {
    if (type === "MapMarked")
      this.#marks.set(owner, { slot: owner, x, y, untilMs: performance.now() + MARK_SHOWN_MS });
  }

  /**
   * @param {import("../render/scene.js").Scene} scene @param {import("./hints.js").Hint | null} hint
   * @param {Room[]} taken Each marker adds its own. @param {number} nowMs
   */
  update(scene, hint, taken, nowMs) {
    const markers = [...this.#friends(scene), ...this.#pointers(nowMs), ...this.#prompts(scene)];
    markers.push(...this.#lairs(scene, hint), ...this.#shrines(hint));
    if (hint?.target)
      markers.push({
        key: "hint",
        at: hint.target,
        name: hint.target.label,
        shown: "always",
        lift: 1.6,
      });
    const shown = markers.filter((marker) => this.#place(marker, taken)).map(({ key }) => key);
    for (const [key, { element }] of this.#drawn) {
      if (shown.includes(key)) continue;
      element.remove();
      this.#drawn.delete(key);
    }
  }

  /** @param {import("../render/scene.js").Scene} scene @returns {Marker[]} */
  #friends(scene) {
    return scene.players
      .filter(({ own, life }) => !own && life !== "dead")
      .map(({ id, x, y, name, slot, life, revive }) => {
        const { colour, glyph } = playerStyle(slot);
        const friend = { key: `friend ${id}`, at: { x, y }, name: `${glyph} ${name}`, lift: 2.2 };
        if (life === "alive") return { ...friend, colour, shown: "afar" };
        const untended =
          this.#session.revivable?.body === id
            ? "[Hold {use} to revive|is down: hold Revive]"
            : "is down!";
        const words = revive === undefined ? untended : "is being revived";
        return { ...friend, words, colour: PALETTE.danger, shown: "always" };
      });
  }

  /**
   * The way to the warden of the land underfoot, and then to what it left.
   * @param {import("../render/scene.js").Scene} scene @param {import("./hints.js").Hint | null} hint
   * @returns {Marker[]}
   */
  #lairs({ lairs = [], focus }, hint) {
    const { mirror } = this.#session;
    const { content, ground } = mirror;
    const lair = lairs.find(({ socket }) => socket === ground.landAt(focus)?.socket);
    // A newcomer follows the hints, which lead here once they are armed.
    if (!lair || lair.state === "empty" || (hint && lair.state === "kept")) return [];
    const { title } = content.enemies[lair.warden];
    const keeper = standingWardens(mirror).find(({ socket }) => socket === lair.socket);
    const at = lair.state === "kept" && keeper ? keeper.at : lair;
    const [marker, units] = [{ key: "lair", at, lift: 1.8 }, distance(focus, at)];
    if (lair.state === "kept")
      return [{ ...marker, name: title, words: `${Math.round(units)} steps`, shown: "afar" }];
    // A cache gives at once all that fits.
    const words = units < content.combat.pickups.reach ? "keeps what will not fit" : "";
    return [{ ...marker, name: `${title}'s cache`, words, colour: PALETTE.amber, shown: "always" }];
  }

  /** Names each that has something to give. @param {import("./hints.js").Hint | null} hint @returns {Marker[]} */
  #shrines(hint) {
    const { mirror, shrine } = this.#session;
    return mirror.lands.flatMap((land) => {
      if (shrine.usable || !shrineIsLit(mirror, land)) return [];
      const [x, y] = land.layout.shrine ?? [];
      const at = middle({ x, y });
      if (hint?.target && distance(hint.target, at) < 1) return [];
      return { key: `shrine ${land.row.socket}`, at, name: "Shrine", shown: "near", lift: 2.2 };
    });
  }

  /** The pings that still show. @param {number} nowMs */
  pings(nowMs) {
    return [...this.#marks.values()].filter(({ untilMs }) => nowMs < untilMs);
  }

  /** @param {number} nowMs @returns {Marker[]} */
  #pointers(nowMs) {
    return this.pings(nowMs).map(({ slot, ...at }) => {
      const name = this.#session.mirror.playerIn(slot)?.name;
      return {
        key: `ping ${slot}`,
        at,
        name,
        words: "pinged",
        colour: playerStyle(slot).colour,
        shown: "afar",
        lift: 0,
      };
    });
  }

  /** @param {import("../render/scene.js").Scene} scene @returns {Marker[]} */
  #prompts({ ghost, content }) {
    const { usable, builder } = this.#session;
    const { words, refund } = builder.ghost ?? {};
    if (ghost && (words || refund)) {
      return [
        {
          key: "ghost",
          at: { x: middle({ ...content.structures[ghost.kind ?? ""], ...ghost }).x, y: ghost.y },
          name: words ? `✗ ${words}` : `Hold to demolish. ${refund}`,
          share: builder.hold.share,
          colour: words ? PALETTE.danger : PALETTE.amber,
          shown: "near",
          lift: 1,
        },
      ];
    }
    if (!usable || builder.active) return [];
    const prompt = `[{use} |]${useWords(usable)}`;
    return [{ key: "use", at: middle(usable.row), words: prompt, shown: "near", lift: 1.4 }];
  }

  /** @param {Marker} marker @param {Room[]} taken @returns {boolean} Whether it is shown. */
  #place({ key, at, name, words = "", colour, shown, share = 0, lift }, taken) {
    const { renderer, bindings, viewport } = this.#app;
    const orbit =
      ORBITS[!viewport.compact ? "roomy" : innerWidth > innerHeight ? "sideways" : "upright"];
    const spot = renderer.toScreen(at.x, at.y);
    const onScreen = spot.x >= 0 && spot.x <= innerWidth && spot.y >= 0 && spot.y <= innerHeight;
    if (shown === (onScreen ? "afar" : "near")) return false;
    const [dx, dy] = [spot.x - innerWidth / 2, spot.y - innerHeight / 2];
    const orbits = Math.hypot(dx / innerWidth / orbit.x, dy / innerHeight / orbit.y);
    const pointing = shown !== "near" && orbits > 1;
    let { x, y } = pointing
      ? { x: innerWidth / 2 + dx / orbits, y: innerHeight / 2 + dy / orbits }
      : renderer.toScreen(at.x, at.y - lift);
    const chart = this.#chart;
    if (pointing && x > chart.left - ROOM.x && y < chart.bottom + ROOM.y / 2)
      x = Math.max(innerWidth / 2, chart.left - ROOM.x);
    const { element, draw, size } = this.#drawn.get(key) ?? this.#add(key);
    draw([name, words, shown, words && bindings.label("use")], () => [
      shown !== "near" && el("i"),
      name && el("b", {}, name),
      ...withKeys(bindings, words),
    ]);
    if (!size.width) Object.assign(size, sizeOf(element));
    const [width, height] = [size.width, Math.max(ROOM.y, size.height + ROOM.gap)];
    x = Math.max(width / 2, Math.min(x, innerWidth - width / 2));
    // Those that would meet stand in a column.
    const rise = (/** @type {Room} */ other) => (other.height + height) / 2;
    const covers = (/** @type {Room} */ other) =>
      Math.abs(other.x - x) < (other.width + width + ROOM.gap) / 2 &&
      Math.abs(other.y - y) < rise(other) - 0.01;
    for (let other; (other = taken.find(covers));)
      y = other.y + (pointing && dy <= 0 ? rise(other) : -rise(other));
    taken.push({ x, y, width, height });
    element.style.setProperty("--share", share.toFixed(2));
    element.style.setProperty("--tint", colour ?? null);
    element.style.setProperty(
      "--heading",
      `${(pointing ? Math.atan2(dy, dx) : Math.PI / 2).toFixed(2)}rad`,
    );
    element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) translate(-50%, -50%)`;
    return true;
  }

  /** @param {string} key */
  #add(key) {
    const element = this.element.appendChild(el("div.marker"));
    const drawn = { element, draw: redrawer(element), size: { width: 0, height: 0 } };
    new ResizeObserver(() => (drawn.size = sizeOf(element))).observe(element);
    this.#drawn.set(key, drawn);
    return drawn;
  }
}
