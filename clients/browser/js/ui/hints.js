// Leads a newcomer through the first harvest, craft, chest and station, and on to the first lens.

import { distance, least, middle } from "../rules/geometry.js";
import { goalsOf, towerIn } from "../play/goals.js";
import { unguardedOn } from "../play/guards.js";
import { GEAR_SLOTS, costLines, describeGear, shortfall } from "../play/items.js";
import { lensesSet } from "../play/lenses.js";
import { Lessons } from "../play/lessons.js";
import { standingNodes } from "../play/targets.js";
import { knownRecipes } from "./crafting.js";
import { el, redrawer, withKeys } from "./dom.js";
import { fightingHint } from "./fighting.js";

/**
 * @typedef {import("../rules/geometry.js").Point} Point
 * @typedef {{title: string, words: string, target?: Point & {label: string}}} Hint
 */

const GUARDED = "All that is left is guarded: fight for it, or wait for more to grow back.";
const VOYAGE = "Your goal: beat the wardens, and light a lighthouse of your own. [Press|Tap] {logbook} for how.";
const LOW_HEALTH = 0.4;

export class Hints {
  element = el("div#hint", { role: "status" });
  /** @type {Hint | null} */
  current = null;
  #draw = redrawer(this.element);
  #session;
  #app;
  #lessons;

  /** @param {import("../app.js").App} app @param {import("../play/session.js").Session} session */
  constructor(app, session) {
    this.#app = app;
    this.#session = session;
    this.#lessons = new Lessons(session.mirror, app.identity);
  }

  /** @param {import("../net/codec.js").Message} event */
  observe(event) {
    this.#lessons.observe(event);
  }

  update() {
    const { bindings, preferences } = this.#app;
    const hint = (this.current =
      preferences.now.hints && this.#session.alive ? (this.#next() ?? this.#onward()) : null);
    const words = hint && withKeys(bindings, hint.words);
    if (this.#shows("logbook")) this.#lessons.learn("logbook");
    const isUntold = this.#lessons.lacks("logbook") && towerIn(this.#session.mirror);
    const goal = isUntold && el("small", {}, withKeys(bindings, VOYAGE));
    const texts = words?.map((part) => part.textContent ?? part);
    this.#draw([hint?.title, texts, goal && goal.textContent], () => [
      hint && el("div.panel", {}, el("h3", {}, hint.title), el("p", {}, words), goal),
    ]);
  }

  /** The logbook's first goal, until the world has a lens and the player has read it. @returns {Hint | null} */
  #onward() {
    const { mirror, body } = this.#session;
    const isLaunched = lensesSet(mirror) > 0 && !this.#lessons.lacks("logbook");
    return (towerIn(mirror) && !isLaunched && goalsOf(mirror, body.at)[0]) || null;
  }

  /** @returns {Hint | null} */
  #next() {
    const { mirror } = this.#session;
    const lessons = this.#lessons;
    const isBare = (/** @type {string} */ slot) =>
      !mirror.own("EquipmentRow")?.slots[GEAR_SLOTS.indexOf(slot)].count;
    const piece = mirror.bag
      .map((stack) => describeGear(mirror, stack))
      .find((gear) => gear && lessons.lacks(`equip ${gear.slot}`) && isBare(gear.slot));
    const fighting = fightingHint(this.#session, lessons);
    if (fighting) return fighting;
    if (lessons.lacks("harvest")) return this.#harvest();
    if (piece) {
      const words = this.#shows("bag")
        ? `Choose your new ${piece.slot}, then Equip.`
        : `[Open your bag with|Tap] {bag} and equip your new ${piece.slot}.`;
      return { title: "Put it to use", words };
    }
    const recipe = knownRecipes(this.#session).at(0);
    if (recipe && lessons.lacks(lessons.crafting(recipe.index))) return this.#craft(recipe);
    if (lessons.lacks("build chest")) return this.#build("chest");
    if (!lessons.lacks("build station")) return null;
    // One station serves everyone, whoever built it.
    const built = mirror
      .all("StructureRow")
      .some((row) => mirror.definition("structures", row.structure)?.kind === "station");
    if (built) lessons.learn("build station");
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
    const { target, guarded } = this.#nearestNode(() => true);
    if (guarded) return { title: "Gather", words: GUARDED };
    if (!target)
      return {
        title: "Wait for the tide",
        words: "Home has nothing to gather. The gauge, top right, tells when a land will dock.",
      };
    if (!mirror.ground.isHome(body.at)) {
      return {
        title: "Gather",
        words:
          "Walk up close, [aim, |]and hold {strike} to gather or fight.[| Drag it to aim.] {dash} dodges.",
        target,
      };
    }
    const how =
      this.#app.bindings.device === "pad"
        ? "the left stick"
        : "[{up} {left} {down} {right}|the stick, bottom left]";
    return {
      title: "Cross to the docked land",
      words: `Walk over the causeway with ${how}.`,
      target,
    };
  }

  /** @param {import("./crafting.js").Recipe} recipe @returns {Hint} */
  #craft(recipe) {
    const title = `Craft a ${recipe.item.title}`;
    const how = this.#shows("craft") ? "Choose it, then Craft." : "[Press|Tap] {craft}.";
    const words = recipe.words || `You have all it takes. ${how}`;
    return this.#gather(title, recipe.cost) ?? { title, words };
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
      ? "[Press|Tap] {build} to build."
      : structures[builder.choice ?? ""] === goal
        ? "[Place it on open ground with {strike}|Touch open ground, then tap Place]."
        : `Choose the ${goal.title} [with {previous} and {next}|below].`;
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
    if (!missing) return null;
    const { target, guarded } = this.#nearestNode(wanted);
    return { title, words: `Gather ${missing}.${guarded ? ` ${GUARDED}` : ""}`, target };
  }

  /**
   * The nearest that no enemy guards. From anywhere but its land, the way to it is its causeway.
   * @param {(item: string) => boolean} wanted
   * @returns {{target?: Hint["target"], guarded?: boolean}}
   */
  #nearestNode(wanted) {
    const { mirror, body } = this.#session;
    const { nodes, home, lands, items } = mirror.content;
    const useful = standingNodes(mirror).filter(({ kind }) => wanted(nodes[kind].item));
    const quiet = mirror.lands.flatMap(({ layout }) => {
      const here = mirror.ground.landAt(body.at) === layout;
      const its = useful.filter((node) => layout.nodes.some(({ id }) => id === node.id));
      const unguarded = unguardedOn(mirror, layout, here ? body.at : null);
      return its.filter(unguarded).map((node) => ({ ...node, layout, here }));
    });
    const node = least(quiet, (each) => distance(body.at, each));
    if (!node) return { guarded: useful.length > 0 };
    if (node.here)
      return { target: { x: node.x, y: node.y, label: items[nodes[node.kind].item].title } };
    const [x, y] = home.sockets[node.layout.socket].position;
    return { target: { ...middle({ x, y }), label: lands[node.layout.template].title } };
  }
}
