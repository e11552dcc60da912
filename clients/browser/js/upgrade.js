// A page that is left open through an upgrade of its host reloads itself, when nothing is lost by it.

import { recallInTab, rememberInTab } from "./storage.js";

/** @typedef {import("./app.js").App} App */

const LOOK_MS = 1000;
const STILL_LOOKS = 3;

/** What to rejoin with, if this page has just reloaded itself in mid-game. */
export function ticketBeforeReload() {
  const ticket = recallInTab("rejoinAs");
  rememberInTab("rejoinAs", null);
  return ticket;
}

/** An upgrade restarts the host, so only a new session is reason to ask. @param {App} app @param {string} build */
export function reloadAfterUpgrades(app, build) {
  /** @type {unknown} */
  let askedAt = null;
  let [place, stillLooks] = ["", 0];
  setInterval(async () => {
    const now = JSON.stringify(app.scene?.focus);
    [place, stillLooks] = [now, now === place ? stillLooks + 1 : 0];
    const occasion = app.game?.session ?? app.connection;
    const mayReload = () => stillLooks >= STILL_LOOKS && isAtRest(app);
    if (occasion === askedAt || !mayReload()) return;
    const newest = await hostBuild();
    if (!mayReload()) return;
    askedAt = occasion;
    if (newest && newest !== build) reload(newest, app.game && app.ticket);
  }, LOOK_MS);
}

/** Back on the title screen, or at home with nothing open or half typed. @param {App} app */
function isAtRest({ connection, game }) {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement && field.value && field.offsetParent) return false;
  if (!game) return connection?.state === "ended";
  const { session, hud } = game;
  if (connection?.state !== "open" || !session.joined) return false;
  return session.mirror.ground.isHome(session.body.at) && !hud.menu.page && !session.builder.active;
}

/** @returns {Promise<string | null>} */
async function hostBuild() {
  try {
    return await (await fetch("build.json", { cache: "no-store" })).json();
  } catch {
    return null;
  }
}

/** @param {string} build @param {App["ticket"] | null} ticket */
function reload(build, ticket) {
  // Once for each build, in case a proxy keeps giving the old page.
  if (recallInTab("reloadedFor") === build) return;
  // Where storage is blocked, a reload could lose the player's key.
  if (rememberInTab("reloadedFor", build) && rememberInTab("rejoinAs", ticket)) location.reload();
}
