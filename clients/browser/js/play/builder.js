// Build mode: the ghost, why it cannot be built, and placing or demolishing.

import { distance, middle } from "../rules/geometry.js";
import { costLines, shortfall } from "./items.js";
import { siteProblem } from "../rules/placement.js";

/**
 * @typedef {{kind: string | null, x: number, y: number, ok: boolean, words: string,
 *   command: import("../net/codec.js").Message}} Ghost
 */

const KIND_ORDER = ["chest", "station", "wall", "door", "floor", "lantern"];

export class Builder {
  active = false;
  /** @type {Ghost | null} */
  ghost = null;
  #session;
  #lastTried = "";

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    const { structures, index } = session.mirror.content;
    const rank = (/** @type {string} */ name) =>
      KIND_ORDER.indexOf(structures[name].kind) * 10 + structures[name].tier;
    /** Structures by name, then null for demolishing. @type {(string | null)[]} */
    this.choices = [
      ...index.structures.toSorted(
        (/** @type {string} */ a, /** @type {string} */ b) => rank(a) - rank(b),
      ),
      null,
    ];
    this.choice = this.choices[0];
  }

  /** @param {number} by */
  cycle(by) {
    this.choice =
      this.choices.at((this.choices.indexOf(this.choice) + by) % this.choices.length) ?? null;
  }

  /** Holding the button lays a line of walls or floors. @param {boolean} pressed @param {boolean} held */
  advance(pressed, held) {
    const ghost = (this.ghost = this.choice ? this.#placing(this.choice) : this.#demolishing());
    const site = `${ghost.x},${ghost.y}`;
    const laysLines = ["wall", "floor"].includes(
      this.#session.mirror.content.structures[this.choice ?? ""]?.kind,
    );
    if (ghost.ok && (pressed || (held && laysLines && site !== this.#lastTried))) {
      this.#lastTried = site;
      this.#session.submit(ghost.command);
    } else if (pressed) {
      this.#session.tell({ type: "Refused", words: ghost.words });
    }
  }

  /** @param {string} kind @returns {Ghost} */
  #placing(kind) {
    const { mirror, reticle, body, codec } = this.#session;
    const { width, height, cost } = mirror.content.structures[kind];
    const site = {
      x: Math.round(reticle.x - width / 2),
      y: Math.round(reticle.y - height / 2),
      width,
      height,
    };
    const others = mirror.all("PlayerRow").filter(({ player }) => player !== mirror.player);
    const players = [body.at, ...others.flatMap((row) => mirror.tracks.get(row.body)?.shown ?? [])];
    const reason =
      siteProblem(mirror.content, mirror.ground, site, players) ?? this.#reachProblem(site);
    const missing = shortfall(costLines(mirror, cost, middle(site)));
    const words = reason ? codec.reasonWords(reason) : missing && `You need ${missing}.`;
    const { x, y } = site;
    const structure = mirror.content.index.structures.indexOf(kind);
    return { kind, x, y, ok: !words, words, command: { type: "PlaceStructure", structure, x, y } };
  }

  /** @returns {Ghost} */
  #demolishing() {
    const { mirror, reticle, codec } = this.#session;
    const [x, y] = [Math.floor(reticle.x), Math.floor(reticle.y)];
    /** @type {any} */
    const row = mirror.ground.structureAt(x, y);
    const reason =
      row &&
      (mirror.rows.ChestRow.get(row.instance)?.stacks.length
        ? "ChestNotEmpty"
        : this.#reachProblem(row));
    const words = row
      ? reason
        ? codec.reasonWords(reason)
        : ""
      : "Point at something to take it down.";
    return {
      kind: null,
      x,
      y,
      ok: !words,
      words,
      command: { type: "Demolish", instance: row?.instance },
    };
  }

  /** @param {Parameters<typeof middle>[0]} site */
  #reachProblem(site) {
    const { body, mirror } = this.#session;
    return distance(body.at, middle(site)) > mirror.content.player.build_range
      ? "OutOfRange"
      : null;
  }
}
