// The moments that a world can go back to, each with a map of its base.

import { el } from "../../js/ui/dom.js";
import { action, ask, form } from "../actions.js";
import { Refusal } from "../api.js";
import { card, field, hint, row, textInput } from "../parts.js";
import { basePicture } from "../pictures.js";
import { counted, fromNow, moment, nameOf } from "../words.js";

/** @typedef {import("../answers.js").Snapshot} Snapshot */
/** @typedef {import("../answers.js").Base} Base */

const AT_A_TIME = 8;
/** @type {Record<string, string>} */
const REASONS = {
  start: "As the world opened",
  play: "During play",
  hourly: "During play",
  demolish: "Before a demolition",
  forget: "Before forgetting a player",
  rollback: "Before a rollback",
  restore: "Before a restore",
  settings: "Before a change of settings",
  reload: "Before a reload",
  reconcile: "Before a change of config",
  migrate: "Before an upgrade",
  "reset-tide": "Before the tide was reset",
  import: "As it was imported",
};

/** @param {Snapshot} snapshot */
const titleOf = ({ reason }) =>
  REASONS[reason] ?? `“${reason.replace(/^named-/, "").replaceAll("-", " ")}”`;

/** @param {import("../world.js").World} world @returns {import("../world.js").Page} */
export function snapshotsPage({ call }) {
  const [list, now, name] = [el("div.tiles.small"), el("div"), textInput({ required: "" })];
  /** @type {Snapshot[]} */
  let unshown = [];
  const older = action("Show older", showMore);

  /** A snapshot never changes, and the host rations its maps. @type {Map<string, Base>} */
  const bases = new Map();

  /** @param {string} snapshot */
  async function baseIn(snapshot) {
    const base = bases.get(snapshot) ?? (await call("map", { snapshot }));
    if (snapshot) bases.set(snapshot, base);
    return base;
  }

  /** Without `snapshot`, it is the present. @returns {HTMLElement} */
  function map(snapshot = "") {
    const frame = el("div.frame");
    baseIn(snapshot).then(
      (base) => frame.append(basePicture(base), legend(base)),
      (error) => frame.append(hint(error.message)),
    );
    return frame;
  }

  /** @param {Snapshot} snapshot */
  function tile(snapshot) {
    const { utc, summary, problem } = snapshot;
    const counts = Object.entries(summary ?? {}).map(([what, n]) =>
      what === "lenses" ? `${n} ${n === 1 ? "lens" : what}` : counted(n, what.slice(0, -1)),
    );
    return card(
      titleOf(snapshot),
      el("small", {}, `${moment(utc)} · ${fromNow(utc)}`),
      problem ? el("p.problem", {}, problem) : map(snapshot.name),
      el("p.grow", {}, counts.join(", ")),
      !problem && row(action("Roll back", () => rollBack(snapshot), { look: "danger" })),
    );
  }

  function showMore() {
    list.append(...unshown.splice(0, AT_A_TIME).map(tile));
    older.hidden = !unshown.length;
  }

  async function load() {
    unshown = (await call("snapshots")).snapshots;
    now.replaceChildren(map());
    list.replaceChildren();
    showMore();
  }

  /** If the list cannot be read, what was done must not seem to need doing again. */
  const loadAfter = (/** @type {string} */ done) =>
    load().then(
      () => done,
      (error) => (error instanceof Refusal ? done : Promise.reject(error)),
    );

  /** @param {Snapshot} snapshot */
  function rollBack(snapshot) {
    const details = [
      `${titleOf(snapshot)}, ${moment(snapshot.utc)}.`,
      el(
        "div.pair",
        {},
        el("figure", {}, el("figcaption", {}, "Now"), map()),
        el("figure", {}, el("figcaption", {}, "After rolling back"), map(snapshot.name)),
      ),
      "Everyone loses what they have built and gathered since. They are told, and rejoin by " +
        "themselves. The present is kept as a snapshot first, and the tide runs on.",
    ];
    ask("Roll the world back?", details, "Roll back", async () => {
      const { removed } = await call("rollback", { snapshot: snapshot.name });
      const names = Object.values(removed).map((each) => nameOf({ name: each }));
      const afresh = names.length ? ` These had no character then: ${names.join(", ")}.` : "";
      return loadAfter(`The world is rolled back.${afresh}`);
    });
  }

  const keep = async () => {
    await call("snapshot", { name: name.value });
    name.value = "";
    return loadAfter("The snapshot is kept.");
  };
  const keeper = form(
    [hint("The host keeps snapshots by itself. Name one to find it again."), field("Name", name)],
    "Take a snapshot",
    keep,
  );
  const present = card("The base now", el("div.present", {}, now, keeper));
  return { element: el("div.column.spaced", {}, present, list, row(older)), load };
}

/** @param {Base} base */
const legend = ({ legend, structures }) =>
  el(
    "ul.legend",
    {},
    Object.entries(legend).map(([kind, { title, colour }]) => {
      const count = structures.filter((each) => each.kind === kind).length;
      return el("li", { "--tint": colour }, `${title} ×${count}`);
    }),
  );
