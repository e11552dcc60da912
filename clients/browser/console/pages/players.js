// Who is waiting for the host's word, and everyone whom the world knows.

import { el, redrawer } from "../../js/ui/dom.js";
import { qrCode } from "../../js/ui/qr.js";
import { action, ask, show } from "../actions.js";
import { card, copyField, field, hint, row, textInput } from "../parts.js";
import { counted, fromNow, nameOf } from "../words.js";

/** @typedef {import("../answers.js").Player} Player */
/** @typedef {import("../answers.js").Named} Named */
/** @typedef {import("../answers.js").Reclaim} Reclaim */
/** @typedef {import("../api.js").WorldRoutes} WorldRoutes */

const ONE_USE = "Whoever opens a recovery link first gets that character, so send it privately.";

/** @param {import("../world.js").World} world @returns {import("../world.js").Page} */
export function playersPage({ call }) {
  const [askers, known] = [el("ul.list"), el("ul.list")];
  const [drawAskers, drawKnown] = [redrawer(askers), redrawer(known)];
  const asking = card("Waiting for your word", askers);
  const moved = card(
    "After a change of address",
    hint("Browsers keep keys by address, so everyone needs a link to get their character back."),
    row(action("Recovery links for everyone", () => recoverAll(call))),
  );
  return {
    element: el("div.column.spaced", {}, asking, card("Players", known), moved),
    /** @param {import("../answers.js").OpenStatus} status */
    refresh({ players, waiting, reclaims, joining }) {
      asking.hidden = !waiting.length && !reclaims.length;
      const present = reclaims.length && players.map((each) => each.connected);
      drawAskers([waiting, reclaims, present], () => [
        ...waiting.map((each) => newcomer(call, each)),
        ...reclaims.map((each) => reclaimer(call, each, players)),
      ]);
      const sorted = [...players].sort((a, b) => (a.name + a.id).localeCompare(b.name + b.id));
      // Figures are written in place: a button that is replaced in mid-click loses the click.
      const fixed = sorted.map((it) => [it.id, it.name, it.connected, it.banned, hasCharacter(it)]);
      drawKnown([fixed, joining], () =>
        sorted.length
          ? sorted.map((each) => member(call, each, joining))
          : [el("li.faint", {}, "Nobody has played yet. The invitation is under Overview.")],
      );
      known.querySelectorAll(".figures").forEach((/** @type {Element} */ it, i = 0) => {
        it.textContent = figures(sorted[i]);
      });
    },
  };
}

/** A ban or a rollback can leave someone known, with no character. @param {Player} player */
const hasCharacter = (player) => player.seen_utc !== null;

/** @param {Player} player */
function figures(player) {
  const { id, connected, items, seen_utc, rtt_ms } = player;
  if (!hasCharacter(player)) return `No character · id ${id.slice(0, 8)}`;
  const rtt = rtt_ms === null ? "" : ` · RTT ${Math.round(rtt_ms)} ms`;
  const seen = seen_utc ? `Last seen ${fromNow(seen_utc)}` : "Away";
  const standing = connected ? `Playing${rtt}` : seen;
  return `${standing} · ${counted(items, "item")} · id ${id.slice(0, 8)}`;
}

/** @param {import("../parts.js").Child[]} about @param {import("../parts.js").Child[]} buttons */
const entry = (about, buttons) => el("li.entry", {}, el("div.grow", {}, about), row(...buttons));

/** @param {WorldRoutes} call @param {Named} who */
function newcomer(call, who) {
  const [name, key] = [nameOf(who), who.id];
  const approve = () => call("approve", { player: key }).then(() => `${name} may come in.`);
  return entry(
    [el("b", {}, name), hint(`Asks to join · id ${key.slice(0, 8)}`)],
    [
      action("Approve", approve, { look: "primary", key }),
      action("Ban", () => ban(call, who, "approved"), { look: "danger", key }),
    ],
  );
}

/** @param {WorldRoutes} call @param {Reclaim} reclaim @param {Player[]} all */
function reclaimer(call, reclaim, all) {
  const [{ short_code, players }, name] = [reclaim, nameOf(reclaim)];
  const grant = (/** @type {string} */ player) =>
    action(
      players.length > 1 ? `Grant id ${player.slice(0, 8)}` : "Grant",
      () => call("grant", { short_code, player }).then(() => `${name} has their character back.`),
      { look: "primary", key: short_code },
    );
  const refuse = () => call("refuse", { short_code }).then(() => "They have been told no.");
  const isPlaying = all.some((each) => each.connected && players.includes(each.id));
  return entry(
    [
      el("b", {}, `Someone asks to be ${name} again`),
      el("p.code", {}, `${short_code.slice(0, 3)} ${short_code.slice(3)}`),
      hint("Anyone with the link can ask. Grant it only if your friend reads you this code."),
      isPlaying && el("p.note", {}, `${name} is playing right now.`),
    ],
    [...players.map(grant), action("Refuse", refuse, { key: short_code })],
  );
}

/** @param {WorldRoutes} call @param {Player} who @param {string} joining */
function member(call, who, joining) {
  const [name, key, player] = [nameOf(who), who.id, who.id];
  const kick = () => call("kick", { player }).then(() => `${name} is out, and may come back.`);
  const unban = () => call("unban", { player }).then(() => `${name} may come back.`);
  return entry(
    [
      row(
        el(`b.${who.connected ? "here" : ""}`, {}, name),
        who.banned && el("span.badge", { "data-state": "failed" }, "Banned"),
      ),
      el("p.faint.figures"),
    ],
    [
      hasCharacter(who) && action("Rename", () => rename(call, who), { key }),
      hasCharacter(who) && !who.banned && action("Recover", () => recover(call, who), { key }),
      who.connected && action("Kick", kick, { key }),
      hasCharacter(who) && !who.connected && action("Forget", () => forget(call, who), { key }),
      who.banned
        ? action("Unban", unban, { key })
        : action("Ban", () => ban(call, who, joining), { look: "danger", key }),
    ],
  );
}

/** @param {WorldRoutes} call @param {Named} who */
function rename(call, who) {
  const name = textInput({ value: who.name });
  const details = [field("Name", name), hint("Leave it empty to let them choose again.")];
  const work = () => call("rename", { player: who.id, name: name.value }).then(() => "Renamed.");
  ask(`Rename ${nameOf(who)}`, details, "Rename", work, "primary");
}

/** @param {WorldRoutes} call @param {Named} who @param {string} joining */
function ban(call, who, joining) {
  const details = [
    "They are disconnected and refused from now on. Their things are kept.",
    joining === "anyone" && "They could come back as someone new, unless you change the join code.",
  ];
  const work = () => call("ban", { player: who.id }).then(() => `${nameOf(who)} is banned.`);
  ask(`Ban ${nameOf(who)}?`, details, "Ban", work);
}

/** @param {WorldRoutes} call @param {Named} who */
function forget(call, who) {
  const details = ["Their character is removed, and their things go into the chests."];
  const work = () => call("forget", { player: who.id }).then(() => `${nameOf(who)} is forgotten.`);
  ask(`Forget ${nameOf(who)}?`, [...details, "A snapshot is kept first."], "Forget", work);
}

/** @param {WorldRoutes} call @param {Named} who */
function recover(call, who) {
  const work = async () => {
    const { link } = await call("recover", { player: who.id });
    const [label, title] = ["Recovery link", `Recovery link for ${nameOf(who)}`];
    show(title, [hint(ONE_USE), copyField(label, link), qrCode(link, `QR code of the ${label}`)]);
  };
  const details = ["It gives their character to a new browser. An earlier link stops working."];
  ask(`Make a recovery link for ${nameOf(who)}?`, details, "Make the link", work, "primary");
}

/** @param {WorldRoutes} call */
function recoverAll(call) {
  const work = async () => {
    const { links } = await call("recover-all");
    if (!links.length) return "Nobody has a character yet.";
    const fields = links.flatMap((each) => [
      el("b", {}, nameOf(each)),
      copyField(`Recovery link for ${nameOf(each)}`, each.link),
    ]);
    return show("Recovery links", [hint(ONE_USE), ...fields]);
  };
  const details = ["Any that you have sent, and that are not yet used, stop working."];
  ask("Make recovery links for everyone?", details, "Make the links", work, "primary");
}
