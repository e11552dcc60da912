// A sandbox world's page: give, spawn, heal and dock. The host checks each like any other command.

import { paintItem, paintMutation } from "../render/painters.js";
import { along } from "../rules/geometry.js";
import { button, el, icon } from "./dom.js";

const SPAWN_AHEAD_UNITS = 4;

export class SandboxPage {
  title = "Sandbox";
  #done = "";
  #session;

  /** @param {import("../play/session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  model() {
    return this.#done;
  }

  render() {
    const { index, items, enemies, lands, tide } = this.#session.mirror.content;
    const give = index.items.flatMap((/** @type {string} */ name, /** @type {number} */ item) => {
      const { title, stack: count, heals } = items[name];
      if (heals) return []; // it is never carried
      const onclick = () => this.#ask({ type: "Give", item, count }, `Gave ${count} ${title}.`);
      const properties = { title, "aria-label": `Give ${title}`, "data-key": name, onclick };
      return el("button.slot.repeats", properties, icon(paintItem, items[name]));
    });
    const grant = (index.mutations ?? []).map(
      (/** @type {string} */ name, /** @type {number} */ mutation) => {
        const it = this.#session.mirror.content.mutations[name];
        const [title, key] = [it.title, `grant ${name}`];
        const onclick = () => this.#ask({ type: "GrantMutation", mutation }, `Gave ${title}.`);
        const properties = { title, "aria-label": `Give ${title}`, "data-key": key, onclick };
        return el("button.slot", properties, icon(paintMutation, it));
      },
    );
    const spawn = index.enemies.map((/** @type {string} */ name, /** @type {number} */ enemy) =>
      button(enemies[name].title, () => this.#spawn(enemy, enemies[name].title), {
        key: `spawn ${name}`,
        repeats: true,
      }),
    );
    const dock = tide.pool.map((/** @type {string} */ name) => {
      const command = { type: "DockLand", land: index.lands.indexOf(name) };
      const { title } = lands[name];
      return button(title, () => this.#ask(command, `${title} has docked.`), {
        key: `dock ${name}`,
      });
    });
    const heal = button("Heal me", () => this.#ask({ type: "Heal" }, "Healed."));
    const lens = button("Set a lens", () => this.#ask({ type: "GrantLens" }, "A lens is set."), {
      repeats: true,
    });
    return [
      el(
        "div.column",
        {},
        el("h3", {}, "Give me a stack"),
        el("div.row.slots", {}, give),
        grant.length > 0 && el("h3", {}, "Give me a mutation"),
        el("div.row.slots", {}, grant),
      ),
      el(
        "div.column",
        {},
        el("div.field", {}, el("p", { role: "status" }, this.#done), lens, heal),
        el("h3", {}, "Spawn ahead of me, on a land"),
        el("div.row", {}, spawn),
        el("h3", {}, "Dock this land"),
        el("div.row", {}, dock),
      ),
    ];
  }

  /** @param {number} enemy @param {string} title */
  #spawn(enemy, title) {
    const at = along(this.#session.body.at, this.#session.facing, SPAWN_AHEAD_UNITS);
    this.#ask({ type: "SpawnEnemy", enemy, ...at }, `Spawned: ${title}.`);
  }

  /** @param {import("../net/codec.js").Message} command @param {string} done */
  #ask(command, done) {
    this.#session.submit(command, (accepted) => (this.#done = accepted ? done : ""));
  }
}
