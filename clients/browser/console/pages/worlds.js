// The host's own page: every world, new ones, and what concerns them all.

import { el, redrawer } from "../../js/ui/dom.js";
import { action, ask, show } from "../actions.js";
import { Refusal } from "../api.js";
import { RESTARTS, changeList, planDetails, settingFields } from "../choices.js";
import { card, field, hint, row, stateBadge, textInput } from "../parts.js";
import { counted, titleOf } from "../words.js";
import { addressOf } from "../world.js";

/** @typedef {import("../api.js").Api} Api */

/** @param {Api} api @returns {import("../main.js").View} */
export function worldsPage(api) {
  const [list, pager] = [el("div.tiles"), el("div.row")];
  const [drawList, drawPager] = [redrawer(list), redrawer(pager)];
  /** The world that each page so far comes after. */
  const trail = [""];
  return {
    element: el(
      "div.column.spaced",
      {},
      row(
        el("h1.grow", {}, "Worlds"),
        action("New world", () => create(api), { look: "primary" }),
        action("Import", () => importWorld(api)),
      ),
      list,
      pager,
      el(
        "div.cards",
        {},
        card(
          "Config and certificate",
          hint("After editing the config or renewing the certificate. You see the changes first."),
          row(action("Reload", () => reload(api))),
        ),
        card(
          "Your console link",
          hint("It opens every world. To hand a group its own, see Manage in their world."),
          row(action("Revoke", () => revoke(api), { look: "danger" })),
        ),
      ),
    ),
    enter() {},
    async refresh() {
      const { worlds, next } = await api.host("worlds", { after: trail.at(-1) });
      drawList(worlds, () => (worlds.length ? worlds.map(tile) : [hint("There are none yet.")]));
      drawPager([trail, next], () => [
        trail.length > 1 && action("Previous", () => void trail.pop()),
        next && action("Next", () => void (trail.includes(next) || trail.push(next))),
      ]);
      const asking = worlds.reduce((sum, each) => sum + (each.asking ?? 0), 0);
      return asking ? `(${asking}) Worlds` : "Worlds";
    },
  };
}

/** @param {import("../answers.js").Listed} listed */
function tile(listed) {
  const { world, state, error, connected, asking } = listed;
  return el(
    "a.panel.card",
    { href: addressOf(world, asking ? "players" : "overview"), "data-key": world },
    row(el("h2.grow", {}, titleOf(listed)), stateBadge(state)),
    hint(connected === undefined ? world : `${world} · ${connected || "nobody"} playing`),
    asking ? el("p.note", {}, `${asking} waiting for your word`) : null,
    error && el("p.problem", {}, error),
  );
}

/** @param {string} placeholder */
const shortName = (placeholder) =>
  textInput({ name: "world", placeholder, autocapitalize: "none", spellcheck: false });

/** @param {Api} api */
async function create({ host }) {
  const short = shortName("Made from the name, if left empty");
  const fields = [...settingFields(await host("defaults")), field("Short name", short)];
  const work = async () => {
    const chosen = Object.fromEntries(new FormData(short.form ?? undefined));
    location.hash = addressOf((await host("create", chosen)).world);
    return "The world is running. Send its invitation to your friends.";
  };
  ask("New world", fields, "Create", work, "primary");
}

/** @param {Api} api */
async function importWorld({ host }) {
  const { max_import_bytes: mostBytes } = await host("defaults");
  const short = shortName("Made from its name, if left empty");
  const chooser = el("input", { type: "file", required: "" });
  const work = async () => {
    const [file] = chooser.files;
    // The host would hang up in mid-upload, and a browser then shows no reason.
    if (file.size > mostBytes)
      throw new Refusal(`An export may be ${mostBytes >> 20} MiB at most, and that is larger.`);
    const { world, notes } = await host("import", file, { world: short.value });
    location.hash = addressOf(world);
    return ["The world is imported, and running.", ...notes].join(" ");
  };
  const fields = [field("Exported file", chooser), field("Short name", short)];
  ask("Import a world", fields, "Import", work, "primary");
}

/** @param {Api} api */
async function reload({ host }) {
  const { changes, worlds, certificate, at_restart } = await host("reload", { check: true });
  const restarting = Object.entries(worlds);
  const details = [
    certificate && "The renewed certificate is put to use.",
    changeList(changes),
    at_restart.length > 0 && `Only a restart of the host applies ${at_restart.join(", ")}.`,
    restarting.length
      ? `This restarts ${counted(restarting.length, "world")}. ${RESTARTS}`
      : "No world's config has changed, so none restarts.",
    ...restarting.flatMap(([name, plan]) => [el("h3", {}, name), ...planDetails(plan)]),
  ];
  const work = async () => {
    const failed = Object.entries((await host("reload")).worlds).filter(([, it]) => it.error);
    if (!failed.length) return "Reloaded.";
    const causes = failed.map(([name, { error }]) => el("p.problem", {}, `${name}: ${error}`));
    return show("Reloaded, but not every world came back", causes);
  };
  ask("Reload?", details, "Reload", work, "primary");
}

/** @param {Api} api */
function revoke({ host }) {
  const warning =
    "This page is signed out, with every other that has the link. " +
    "Only “driftlands admin console --host”, on the host's machine, makes another.";
  ask("Revoke your console link?", [warning], "Revoke", async () => void (await host("revoke")));
}
