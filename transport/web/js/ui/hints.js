// Leads a newcomer through the first harvest, craft and build, one goal at a time.

import { distance, least, middle } from "../rules/geometry.js";
import { costLines, describeGear, shortfall } from "../play/items.js";
import { standingNodes } from "../play/targets.js";
import { knownRecipes } from "./crafting.js";
import { el, redrawer, withKeys } from "./dom.js";

/**
 * @typedef {import("../rules/geometry.js").Point} Point
 * @typedef {{title: string, words: string, target?: Point & {label: string}}} Hint
 */

const LESSONS = ["HarvestResolved", "CraftCommitted", "EquipmentChanged", "StructurePlaced"];

export class Hints {
  element = el("div#hint", { role: "status" });
  /** @type {Hint | null} */
  current = null;
  #draw = redrawer(this.element);
  #session;
  #app;
  /** The outcomes that this player has had. @type {string[]} */
  #learned;

  /** @param {import("../app.js").App} app @param {import("../play/session.js").Session} session */
  constructor(app, session) {
    this.#app = app;
    this.#session = session;
    this.#learned = app.identity.recall("learned", /** @type {string[]} */ ([]));
  }

  /** @param {import("../net/codec.js").Message} event */
  observe({ type, owner }) {
    if (
      owner !== this.#session.mirror.slot ||
      !LESSONS.includes(type) ||
      this.#learned.includes(type)
    )
      return;
    this.#learned.push(type);
    this.#app.identity.remember("learned", this.#learned);
  }

  update() {
    const { bindings, preferences } = this.#app;
    const hint = (this.current =
      preferences.now.hints && this.#session.alive ? this.#next() : null);
    const words = hint && withKeys(bindings, hint.words);
    this.#draw([hint?.title, words?.map((part) => part.textContent ?? part)], () => [
      hint && el("div.panel", {}, el("h3", {}, hint.title), el("p", {}, words)),
    ]);
  }

  /** @returns {Hint | null} */
  #next() {
    const { mirror } = this.#session;
    const lacks = (/** @type {string} */ lesson) => !this.#learned.includes(lesson);
    const piece = mirror.bag.map((stack) => describeGear(mirror, stack)).find(Boolean);
    if (lacks("HarvestResolved")) return this.#harvest();
    if (lacks("EquipmentChanged") && piece) {
      return {
        title: "Put it to use",
        words: `Open your bag with {bag} and equip your new ${piece.slot}.`,
      };
    }
    if (lacks("CraftCommitted")) return this.#craft();
    return lacks("StructurePlaced") ? this.#build() : null;
  }

  /** @returns {Hint} */
  #harvest() {
    const { mirror, body } = this.#session;
    const target = this.#nearestNode(() => true);
    if (!target)
      return {
        title: "Wait for the tide",
        words: "Home has nothing to gather. The gauge, top right, tells when a land will dock.",
      };
    if (!mirror.ground.isHome(body.at)) {
      return {
        title: "Gather",
        words: "Aim and hold {strike} to gather or fight. {dash} dodges.",
        target,
      };
    }
    const how = this.#app.bindings.padInUse ? "the left stick" : "{up} {left} {down} {right}";
    return {
      title: "Cross to the docked land",
      words: `Walk over the causeway with ${how}.`,
      target,
    };
  }

  /** @returns {Hint | null} */
  #craft() {
    const recipe = knownRecipes(this.#session).at(0);
    if (!recipe) return null;
    const title = `Craft a ${recipe.item.title}`;
    return (
      this.#gather(title, recipe.cost) ?? { title, words: "You have all it takes. Press {craft}." }
    );
  }

  /** @returns {Hint | null} */
  #build() {
    const { mirror, body, builder } = this.#session;
    const chests = Object.values(mirror.content.structures).filter(({ kind }) => kind === "chest");
    const chest = least(chests, ({ slots }) => slots);
    if (!chest) return null;
    const title = `Build a ${chest.title}`;
    const [x, y] = mirror.content.home.respawn;
    const words = builder.active
      ? `Choose the ${chest.title}, and place it on open ground with {strike}.`
      : "Press {build} to build.";
    const walk = {
      title,
      words: "You have all it takes. Carry it home.",
      target: { x, y, label: "Home" },
    };
    return (
      this.#gather(title, costLines(mirror, chest.cost, body.at)) ??
      (mirror.ground.isHome(body.at) ? { title, words } : walk)
    );
  }

  /** @param {string} title @param {import("../play/items.js").CostLine[]} cost @returns {Hint | null} */
  #gather(title, cost) {
    const missing = shortfall(cost);
    const wanted = (/** @type {string} */ item) =>
      cost.some((line) => line.item === item && line.have < line.need);
    return missing
      ? { title, words: `Gather ${missing}.`, target: this.#nearestNode(wanted) }
      : null;
  }

  /** From home, the way to it is its causeway. @param {(item: string) => boolean} wanted */
  #nearestNode(wanted) {
    const { mirror, body } = this.#session;
    const { nodes, home, lands, items } = mirror.content;
    const node = least(
      standingNodes(mirror).filter(({ kind }) => wanted(nodes[kind].item)),
      (each) => distance(body.at, each),
    );
    const land = mirror.lands.find(({ layout }) =>
      layout.nodes.some(({ id }) => id === node?.id),
    )?.layout;
    if (!node || !land) return undefined;
    if (!mirror.ground.isHome(body.at))
      return { x: node.x, y: node.y, label: items[nodes[node.kind].item].title };
    const [x, y] = home.sockets[land.socket].position;
    return { ...middle({ x, y }), label: lands[land.template].title };
  }
}
