// The logbook: what to do next, an atlas of the lands that have docked, and the world's story.

import { goalsOf, hasGivenShard, towerIn } from "../play/goals.js";
import { lensesSet, lighthouseOf } from "../play/lenses.js";
import { logLines } from "../play/logbook.js";
import { omenOf } from "../play/perils.js";
import { paintCreature, paintItem, paintLens, paintStructure } from "../render/painters.js";
import { el, icon, withKeys } from "./dom.js";

/** @typedef {ReturnType<LogbookPage["model"]>} Model */

const PARTS = { next: "What next", atlas: "Atlas", story: "Our story" };

/** Keys and a gamepad stop on it, and so scroll to it. @param {string} key */
const stop = (key) => ({ tabindex: 0, "data-key": key });

export class LogbookPage {
  title = "Logbook";
  /** @type {keyof typeof PARTS} */
  chosen = "next";
  #session;
  #bindings;
  #show;

  /**
   * @param {import("../play/session.js").Session} session
   * @param {import("../input/bindings.js").Bindings} bindings @param {(page: string) => void} show
   */
  constructor(session, bindings, show) {
    this.#session = session;
    this.#bindings = bindings;
    this.#show = show;
  }

  model() {
    const { mirror, body } = this.#session;
    const { lands, index } = mirror.content;
    const atlas = mirror.all("KnownLand").map(({ land }) => {
      const name = index.lands[land];
      const { layout } = mirror.docked.find((each) => each.layout.template === name) ?? {};
      const hasShard = hasGivenShard(mirror, lands[name].warden);
      return { name, isDocked: Boolean(layout), omen: omenOf(mirror, layout), hasShard };
    });
    return {
      part: this.chosen,
      goals: goalsOf(mirror, body.at).map(({ title, words, page }) => ({ title, words, page })),
      atlas: atlas.sort((a, b) => Number(b.isDocked) - Number(a.isDocked)),
      lines: this.chosen === "story" ? logLines(mirror) : [],
      lenses: lensesSet(mirror),
      isWon: lighthouseOf(mirror).victories > 0,
      device: this.#bindings.device,
    };
  }

  /** @param {Model} model */
  render(model) {
    const parts = Object.entries(PARTS).map(([part, title]) => {
      const onclick = () => (this.chosen = /** @type {keyof typeof PARTS} */ (part));
      return el("button", { "data-key": part, "aria-pressed": part === model.part, onclick }, title);
    });
    const body =
      model.part === "next"
        ? this.#next(model)
        : model.part === "atlas"
          ? this.#atlas(model)
          : this.#story(model);
    return [el("div#logbook.column", {}, el("div.row.parts", {}, parts), body)];
  }

  /** @param {Model} model */
  #next({ goals, atlas, lenses, isWon }) {
    const { mirror } = this.#session;
    const [tower, all] = [towerIn(mirror), mirror.content.lighthouse.lenses];
    const aim = isWon
      ? "The lighthouse burns, and the world goes on. Light it again whenever you want the fight."
      : `Each land that drifts in has a warden. Beat it for its shard, which makes one lens of the lighthouse that you build at home. With ${all.length} lenses, light it, and face the last warden.`;
    const voyage = el(
      "section.voyage",
      {},
      icon(paintStructure, tower),
      el(
        "div.column.tight",
        {},
        el("h2", {}, isWon ? "The voyage is won" : "Your voyage: build a lighthouse, and light it"),
        el("p", {}, aim),
        el(
          "div.row.lenses",
          {},
          all.map((/** @type {any} */ { colour }, /** @type {number} */ i) => icon(paintLens, colour, i < lenses)),
          el("small", {}, `${Math.min(lenses, all.length)} of ${all.length} lenses`),
        ),
      ),
    );
    const steps = goals.map(({ title, words, page }) =>
      el(
        "li",
        {},
        el(
          page ? "button.goal" : "div.goal",
          { ...stop(title), onclick: page ? () => this.#show(page) : undefined },
          el("b", {}, title),
          el("small", {}, withKeys(this.#bindings, words)),
        ),
      ),
    );
    const lands = atlas
      .filter(({ isDocked }) => isDocked)
      .map(({ name, omen }) =>
        el("div.goal", stop(name), el("b", {}, mirror.content.lands[name].title), omenLine(omen)),
      );
    return [
      tower && voyage,
      el(
        "div.halves",
        {},
        steps.length > 0 && el("div.column.tight", {}, el("h3", {}, "Next"), el("ol.column.tight", {}, steps)),
        el(
          "div.column.tight",
          {},
          el("h3", {}, "Docked now"),
          lands.length ? lands : el("small", {}, "Only open water. The tide will bring a land."),
        ),
      ),
    ];
  }

  /** @param {Model} model */
  #atlas({ atlas }) {
    const { pool } = this.#session.mirror.content.tide;
    const unseen = pool.filter((/** @type {string} */ land) => !atlas.some(({ name }) => name === land));
    return [
      el("div.lands", {}, atlas.map((land) => this.#land(land))),
      unseen.length > 0 && el("small", {}, `${unseen.length} more will come on the tide.`),
    ];
  }

  /** @param {Model["atlas"][number]} land */
  #land({ name, isDocked, omen, hasShard }) {
    const { lands, enemies, nodes, items } = this.#session.mirror.content;
    const land = lands[name];
    const warden = enemies[land.warden];
    const foes = Object.keys({ ...land.enemies, ...land.roamers }).map((kind) => enemies[kind]);
    /** @type {(label: string, names: string[]) => any} */
    const goods = (label, names) =>
      names.length > 0 &&
      el(
        "div.row.goods",
        {},
        el("small", {}, label),
        [...new Set(names)]
          .filter((item) => !items[item].heals)
          .map((item) => el("span", {}, icon(paintItem, items[item]), items[item].title)),
      );
    return el(
      "section.land.column.tight",
      { ...stop(name), "--ground": land.palette.ground, "--shore": land.palette.shore },
      el(
        "header.row",
        {},
        warden && icon(paintCreature, warden),
        el(
          "div",
          {},
          el("h2", {}, land.title),
          warden && el("div", {}, `Warden: ${warden.title}`),
          warden && el(`small.${hasShard ? "won" : ""}`, {}, hasShard ? "✓ Shard won" : "Still holds its shard"),
        ),
      ),
      el("small", {}, land.description),
      isDocked && el("div", {}, el("small", {}, "Docked now. "), omenLine(omen)),
      goods("Gather", Object.keys(land.nodes ?? {}).map((kind) => nodes[kind].item)),
      goods("Spoils", foes.flatMap(({ loot = {} }) => Object.keys(loot))),
      foes.length > 0 && el("small", {}, `Enemies: ${foes.map(({ title }) => title).join(", ")}`),
    );
  }

  /** Once it is won, the milestones from the first day. Until then all of it, the newest first. @param {Model} model */
  #story({ lines, isWon }) {
    /** @type {(told: Model["lines"], key: string) => any[]} */
    const byDay = (told, key) =>
      told.flatMap(({ number, day, lasting, words }, i) => [
        day !== told[i - 1]?.day && el("h3", {}, `Day ${day}`),
        el(`p.line.${lasting ? "lasting" : ""}`, stop(`${key} ${number}`), words),
      ]);
    const newest = [...lines].reverse();
    if (!isWon) return lines.length ? byDay(newest, "line") : [el("small", {}, "Nothing is written yet.")];
    const lately = newest.filter(({ lasting }) => !lasting);
    return [
      el("h2.won", {}, "How the lighthouse was lit"),
      ...byDay(lines.filter(({ lasting }) => lasting), "story"),
      lately.length > 0 && el("h2", {}, "Lately"),
      ...byDay(lately, "line"),
    ];
  }
}

/** @param {{title: string, description: string, colour: string} | undefined} omen */
export const omenLine = (omen) =>
  omen && el("small.omen", { "--omen": omen.colour }, el("b", {}, `${omen.title}. `), omen.description);
