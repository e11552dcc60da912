// The host's world, as one connection has been told it. Nothing here is predicted.

import { Ground } from "./ground.js";
import { toldApart } from "./names.js";
import { Timeline, Track } from "./timeline.js";

/**
 * @typedef {import("../net/codec.js").Message} Message
 * @typedef {import("../render/scene.js").Layout & {epoch: number, cycle: number,
 *   spawns: {x: number, y: number}[]}} Layout
 * @typedef {{item: number, count: number, gear: number, wear: number}} Stack
 * @typedef {{crafter: string, land: string | null, traits: string[]}} Story
 */

export const NOTHING = 0xffff; // no slot, no Spark, or content that this host lacks
const SINGLE_ROWS = ["Clock", "Saving"];
const BODY_ROWS = ["Transform", "EnemyRow", "EffectRow"];

/** @param {Message} a @param {Message} b */
export const sameDocking = (a, b) =>
  a.socket === b.socket && a.epoch === b.epoch && a.cycle === b.cycle;

export class Mirror {
  /** Each kind of row, by its first field. @type {Record<string, Map<any, Message>>} */
  rows;
  /** @type {Map<number, Track>} */
  tracks = new Map();
  /** The lands whose layouts have arrived. @type {{row: Message, layout: Layout}[]} */
  lands = [];
  /** Those of them that can be walked on. @type {Mirror["lands"]} */
  docked = [];
  /** @type {Stack[]} */
  bag = [];
  /** What this player's last death took, until they dismiss it. @type {Stack[]} */
  lost = [];
  /** @type {Map<number, Story>} */
  stories;

  /** @type {Layout[]} */
  #layouts = [];
  #codec;
  #observe;

  /**
   * @param {import("../net/codec.js").Codec} codec
   * @param {Message} welcome
   * @param {any} content
   * @param {any} snapshot
   * @param {(event: Message, before?: Message) => void} observe Told of each outcome (with its
   *   `owner`), each row (with the one it replaced) and each Said, once it has been applied.
   */
  constructor(codec, welcome, content, snapshot, observe) {
    this.#codec = codec;
    this.#observe = observe;
    this.enums = codec.enums;
    this.content = content;
    /** @type {string} */
    this.player = welcome.player;
    /** @type {number} */
    this.slot = welcome.slot;
    /** @type {string} */
    this.seed = snapshot.seed;
    this.firstVisit = !snapshot.players.some((/** @type {Message} */ { id }) => id === this.player);
    this.rows = Object.fromEntries(codec.schema.rows.map(({ name }) => [name, new Map()]));
    this.stories = new Map(snapshot.gear.map((/** @type {Message} */ row) => [row.gear, row]));
    this.ground = new Ground(content.home);
    this.timeline = new Timeline(welcome.tick_rate, content.client);
  }

  /** @param {Message} record @param {number} nowMs */
  apply(record, nowMs) {
    switch (record.type) {
      case "State":
        this.timeline.arrived(record.tick, nowMs);
        return this.#codec.rows.decodeFrames(record.runs).forEach((row) => this.#applyRow(row));
      case "OutcomeRecord":
        return this.#applyOutcome(record);
      case "Despawn":
        this.tracks.delete(record.network_id);
        return BODY_ROWS.forEach((kind) => this.rows[kind].delete(record.network_id));
      case "LandLayout":
        return this.#chart(record.layout);
      case "Said":
        return this.#observe(record);
    }
  }

  /** The name at a place in an index table. @param {string} table @param {number} index @returns {string | null} */
  nameAt(table, index) {
    return this.content.index[table][index] ?? null;
  }

  /** The definition at a place in an index table, if any. @param {string} table @param {number} index */
  definition(table, index) {
    return this.content[table][this.content.index[table][index]];
  }

  /** This client's own row of a kind. @param {string} kind */
  own(kind) {
    return this.rows[kind].get(this.player);
  }

  /** @param {number} slot */
  playerIn(slot) {
    return slot === NOTHING ? undefined : this.all("PlayerRow").find((row) => row.slot === slot);
  }

  /** @param {string} kind @returns {any[]} */
  all(kind) {
    return [...this.rows[kind].values()];
  }

  /** Whether a docked land's layout is still on its way, so that the ground is not yet known. */
  get charting() {
    const docked = this.all("LandRow").filter((row) => row.stage === this.enums.Stage.DOCKED);
    return docked.length > this.ground.lands.length;
  }

  /** @param {Message} row */
  #applyRow(row) {
    if (row.type === "Removed") return this.#remove(row);
    if (row.type === "Step") return this.#step(row);
    const keyField = this.#codec.rows.byName[row.type].fields[0].name;
    const key = SINGLE_ROWS.includes(row.type) ? 0 : row[keyField];
    const before = this.rows[row.type].get(key);
    this.rows[row.type].set(key, row);
    this.#index(row.type, before, row);
    this.#observe(row, before);
  }

  /** @param {Message} removal */
  #remove({ kind, key }) {
    const name = this.#codec.rows.byKind.get(kind)?.name;
    const before = name && this.rows[name].get(key);
    if (!before) return;
    this.rows[name].delete(key);
    this.#index(name, before, undefined);
  }

  /** @param {Message} step */
  #step({ id, dx, dy, facing }) {
    const from = /** @type {Message} */ (this.rows.Transform.get(id));
    const quanta = /** @type {number} */ (this.#codec.rows.byName.Transform.fields[1].scale);
    this.#applyRow({ ...from, x: from.x + dx / quanta, y: from.y + dy / quanta, facing });
  }

  /** Keep what is derived from rows in step. @param {string} kind @param {Message} [before] @param {Message} [row] */
  #index(kind, before, row) {
    if (kind === "Transform" && row) {
      const track = this.tracks.get(row.id) ?? new Track();
      this.tracks.set(row.id, track);
      track.add(this.timeline.latestTick, row.x, row.y);
    } else if (kind === "PlayerRow" && row) {
      row.givenName = row.name;
      const players = this.all("PlayerRow");
      const names = toldApart(players.map(({ givenName }) => givenName));
      players.forEach((player, i) => (player.name = names[i]));
    } else if (kind === "StructureRow") {
      if (before) this.ground.uncover(before);
      const structure = row && this.definition("structures", row.structure);
      const floor = structure?.kind === "floor";
      if (row) this.ground.cover(row, Boolean(structure) && !floor && !row.open, floor);
    } else if (kind === "LandRow") {
      const gone = before && !(row && sameDocking(before, row));
      if (gone) this.#layouts = this.#layouts.filter((layout) => !sameDocking(layout, before));
      this.#matchLands();
    }
  }

  /** A socket holds the layout in use, and at most one that waits for its row. @param {Layout} layout */
  #chart(layout) {
    const inUse = this.lands.map((land) => land.layout);
    const kept = this.#layouts.filter(
      (each) => each.socket !== layout.socket || inUse.includes(each),
    );
    this.#layouts = [...kept, layout];
    this.#matchLands();
  }

  #matchLands() {
    this.lands = this.all("LandRow").flatMap((row) => {
      const layout = this.#layouts.find((each) => sameDocking(each, row));
      return layout ? [{ row, layout }] : [];
    });
    this.docked = this.lands.filter(({ row }) => row.stage === this.enums.Stage.DOCKED);
    this.ground.lands = this.docked.map(({ layout }) => layout);
  }

  /** @param {Message} record */
  #applyOutcome({ kind, owner, payload }) {
    const outcome = this.#codec.outcomes.decode(kind, payload);
    if (!outcome) return;
    if (outcome.type === "CarrySync") this.bag = outcome.stacks;
    if (outcome.type === "ItemsLost") this.lost = outcome.stacks;
    // It lasts as long as the row does, which is replaced when the enemy has recovered.
    if (outcome.type === "AttackMissed")
      Object.assign(this.rows.EnemyRow.get(outcome.enemy) ?? {}, { exposed: true });
    if (outcome.type === "PlayerSnapped")
      this.tracks.get(this.rows.PlayerRow.get(outcome.player)?.body)?.cut();
    if (outcome.type === "CraftCommitted") {
      for (const { gear, crafter, land, traits } of outcome.gear) {
        const names = traits.map((/** @type {number} */ trait) => this.nameAt("traits", trait));
        this.stories.set(gear, { crafter, land: this.nameAt("lands", land), traits: names });
      }
    }
    this.#observe({ ...outcome, owner });
  }
}
