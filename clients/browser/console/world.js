// One world: its name and health, the tabs, and whichever of its pages is chosen.

import { el, redrawer } from "../js/ui/dom.js";
import { action } from "./actions.js";
import { historyPage } from "./pages/history.js";
import { managePage } from "./pages/manage.js";
import { overviewPage } from "./pages/overview.js";
import { playersPage } from "./pages/players.js";
import { settingsPage } from "./pages/settings.js";
import { snapshotsPage } from "./pages/snapshots.js";
import { hint, row, stateBadge } from "./parts.js";
import { titleOf } from "./words.js";

/** @typedef {import("./answers.js").Status} Status */
/** @typedef {{call: import("./api.js").WorldRoutes, name: string, isHost: boolean}} World */
/**
 * @typedef {object} Page
 * @property {HTMLElement} element
 * @property {() => Promise<void>} [load] Each time that it is turned to: for what the host rations.
 * @property {(status: any) => Promise<void> | void} [refresh] Again and again. It touches no field.
 */

/** @type {Record<string, {title: string, make: (world: World) => Page, evenClosed?: true}>} */
const TABS = {
  overview: { title: "Overview", make: overviewPage },
  players: { title: "Players", make: playersPage },
  history: { title: "History", make: historyPage, evenClosed: true },
  snapshots: { title: "Snapshots", make: snapshotsPage },
  settings: { title: "Settings", make: settingsPage },
  manage: { title: "Manage", make: managePage, evenClosed: true },
};

/** @param {string} name @param {string} tab */
export const addressOf = (name, tab = "overview") => `#/${encodeURIComponent(name)}/${tab}`;

/**
 * @param {import("./api.js").Api} api @param {string} name @param {boolean} isHost
 * @returns {import("./main.js").View}
 */
export function worldView(api, name, isHost) {
  const world = { call: api.world(name), name, isHost };
  const pages = new Map(Object.entries(TABS).map(([tab, { make }]) => [tab, make(world)]));
  const [heading, tabs, body] = [el("div.column"), el("nav", { "aria-label": "World" }), el("div")];
  const [drawHeading, drawTabs] = [redrawer(heading), redrawer(tabs)];
  let [chosen, asking] = ["overview", 0];
  /** @type {Page | null} */
  let loaded = null;

  const showTabs = () =>
    drawTabs([chosen, asking], () =>
      Object.entries(TABS).map(([tab, { title }]) =>
        el(
          "a",
          { href: addressOf(name, tab), "aria-current": tab === chosen && "page", "data-key": tab },
          title,
          tab === "players" && asking > 0 && [" ", el("span.count", {}, asking)],
        ),
      ),
    );

  return {
    element: el(
      "div.column",
      {},
      isHost && el("a.back", { href: "#/" }, "‹ All worlds"),
      heading,
      tabs,
      body,
    ),
    enter(tab) {
      [chosen, loaded] = [pages.has(tab) ? tab : "overview", null];
      showTabs();
      body.replaceChildren(hint("Loading…"));
    },
    async refresh() {
      const status = await world.call("status");
      const { state, error, save_error, waiting = [], reclaims = [] } = status;
      asking = waiting.length + reclaims.length;
      showTabs();
      drawHeading([status.name, state, error, save_error], () => [
        row(el("h1", {}, titleOf(status)), stateBadge(state)),
        state !== "ok" && el("div.panel.card.ailing", {}, ailment(world, status)),
      ]);
      const [tab, page] = [chosen, /** @type {Page} */ (pages.get(chosen))];
      if (status.players || TABS[tab].evenClosed) {
        const isNew = loaded !== page;
        await Promise.all([isNew && page.load?.(), page.refresh?.(status)]);
        if (tab === chosen && loaded !== page) body.replaceChildren((loaded = page).element);
      } else {
        loaded = null;
        body.replaceChildren(hint("There is nothing to show here until the world is open."));
      }
      return (asking ? `(${asking}) ` : "") + titleOf(status);
    },
  };
}

/** What is wrong, and what can be done about it. @param {World} world @param {Status} status */
function ailment({ call, isHost }, { state, error, save_error }) {
  const open = (/** @type {string} */ label, /** @type {"reopen" | "retry"} */ route) =>
    row(action(label, () => call(route).then(() => "The world is running."), { look: "primary" }));
  if (state === "closed")
    return isHost
      ? [el("p", {}, "This world is closed, so nobody can play in it."), open("Reopen", "reopen")]
      : [el("p", {}, "This world is closed. Whoever hosts it can reopen it.")];
  if (state === "not_saving")
    return [el("p.problem", {}, `Play goes on, but it is not being saved: ${save_error}`)];
  if (state === "stored") return [el("p", {}, "This world opens when someone comes to play.")];
  const cause = error ?? save_error ?? "The host's log says why.";
  return [el("p.problem", {}, `This world has stopped. ${cause}`), open("Retry", "retry")];
}
