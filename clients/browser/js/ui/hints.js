// Leads a newcomer through the first harvest, craft, chest and station, one goal at a time.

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
const LOW_HEALTH = 0.4;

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
    if (owner === this.#session.mirror.slot && LESSONS.includes(type)) this.#learn(type);
  }

  /** @param {string} lesson */
  #learn(lesson) {
    if (this.#learned.includes(lesson)) return;
    this.#learned.push(lesson);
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
    const piece =
      lacks("EquipmentChanged") &&
      mirror.bag.map((stack) => describeGear(mirror, stack)).find(Boolean);
    if (lacks("HarvestResolved")) return this.#harvest();
    if (piece) {
      const words = this.#shows("bag")
        ? `Choose your new ${piece.slot}, then Equip.`
        : `Open your bag with {bag} and equip your new ${piece.slot}.`;
      return { title: "Put it to use", words };
    }
    if (lacks("CraftCommitted")) return this.#craft();
    if (lacks("StructurePlaced")) return this.#build("chest");
    if (!lacks("station")) return null;
    // One station serves everyone, whoever built it.
    const built = mirror
      .all("StructureRow")
      .some((row) => mirror.definition("structures", row.structure)?.kind === "station");
    if (built) this.#learn("station");
    return built ? null : this.#build("station");
  }

  /** The key that opens a page also closes it, so it is not named once that is open. @param {string} page */
  #shows(page) {
    return this.#app.game?.hud.menu.page === page;
  }

  get #home() {
    const [x, y] = this.#session.mirror.content.home.respawn;
    return { x, y, label: "Home" };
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
        words: "Walk up close, aim, and hold {strike} to gather or fight. {dash} dodges.",
        target,
      };
    }
    const how =
      this.#app.bindings.device === "pad" ? "the left stick" : "{up} {left} {down} {right}";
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
    const how = this.#shows("craft") ? "Choose it, then Craft." : "Press {craft}.";
    return this.#gather(title, recipe.cost) ?? { title, words: `You have all it takes. ${how}` };
  }

  /** The humblest structure of a kind. @param {"chest" | "station"} kind @returns {Hint | null} */
  #build(kind) {
    const { mirror, body, builder } = this.#session;
    const { structures } = mirror.content;
    const goal = least(
      Object.values(structures).filter((each) => each.kind === kind),
      ({ slots, tier }) => (kind === "chest" ? slots : tier),
    );
    if (!goal) return null;
    const title = `Build a ${goal.title}`;
    const words = !builder.active
      ? "Press {build} to build."
      : structures[builder.choice ?? ""] === goal
        ? "Place it on open ground with {strike}."
        : `Choose the ${goal.title} with {previous} and {next}.`;
    const walk = { title, words: "You have all it takes. Carry it home.", target: this.#home };
    return (
      this.#gather(title, costLines(mirror, goal.cost, body.at)) ??
      (mirror.ground.isHome(body.at) ? { title, words } : walk)
    );
  }

  /** @param {string} title @param {import("../play/items.js").CostLine[]} cost @returns {Hint | null} */
  #gather(title, cost) {
    const { mirror, body, frame } = this.#session;
    const missing = shortfall(cost);
    // Nothing else says how to heal, and the next node may well be guarded.
    const hurt = mirror.own("VitalsRow")?.hp < frame.hp * LOW_HEALTH;
    if (missing && hurt && !mirror.ground.isHome(body.at))
      return { title: "You are badly hurt", words: "Being at home heals you.", target: this.#home };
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
