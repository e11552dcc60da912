// The console: signs in, shows the page that the address names, and keeps it fresh.

import { el } from "../js/ui/dom.js";
import { ACTED, action, form, ignoreDoublePresses } from "./actions.js";
import { Api, NoAnswer, Refusal } from "./api.js";
import { worldsPage } from "./pages/worlds.js";
import { card, field, hint, textInput } from "./parts.js";
import { forgetPass, isOnDevice, keepInTab, keepOnDevice, keptPass, passIn } from "./pass.js";
import { worldView } from "./world.js";

/** @typedef {import("./pass.js").Pass} Pass */
/**
 * @typedef {object} View The list of worlds, or one world. It is kept, with what was typed in it.
 * @property {HTMLElement} element
 * @property {(tab: string) => void} enter
 * @property {() => Promise<string>} refresh Gives the window's title.
 */

const REFRESH_MS = 2000;
const PATIENCE_MS = 8000;
const DOWN =
  "The host is not answering, so what you see may be out of date. This page keeps trying.";
const REVOKED = "This console link has been revoked, or is not one of this host's.";

const [main, account, trouble] = ["main", "#account", "#trouble"].map(
  (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
);

/** @type {{pass: Pass, api: Api, views: Map<string, View>, view?: View} | null} */
let session = null;
let [isRefreshing, isRefreshOwed] = [false, false];

/** @param {string} words */
function showTrouble(words) {
  trouble.hidden = !words;
  if (trouble.textContent !== words) trouble.textContent = words;
}

/** @param {Pass} pass */
function signIn(pass) {
  keepInTab(pass);
  const api = new Api(pass.token, () => session?.api === api && signOut(REVOKED));
  session = { pass, api, views: new Map() };
  const stay = el("input", { type: "checkbox", onchange: () => keepOnDevice(pass, stay.checked) });
  stay.checked = isOnDevice(pass);
  account.replaceChildren(
    el("label.row", {}, stay, "Stay signed in"),
    action("Sign out", () => signOut("")),
  );
  showTrouble("");
}

/** @param {string} why */
function signOut(why) {
  if (session) forgetPass(session.pass);
  session = null;
  document.title = "Driftlands console";
  document.querySelectorAll("dialog").forEach((each) => each.close());
  account.replaceChildren();
  showTrouble(why);
  const link = textInput({ required: "", spellcheck: false });
  const open = () => {
    const pass = passIn(link.value);
    if (!pass) throw new Refusal("That is not a whole console link, with its token.");
    signIn(pass);
    navigate();
  };
  main.replaceChildren(
    card(
      "Open the console",
      hint("Ask whoever hosts the world for its console link. If that is you, this prints yours:"),
      el("code", {}, "driftlands admin console --host --world DIR"),
      form([field("Console link", link)], "Open", open),
    ),
  );
}

/** The address is `#/WORLD/TAB`, or a console link. */
function navigate() {
  const offered = passIn(location.hash);
  if (offered) {
    history.replaceState(null, "", "#/");
    signIn(offered);
  }
  if (!session) return signOut("");
  const { pass, api, views } = session;
  const place = new URLSearchParams(location.hash.replace(/^#\/([^/]*)\/?/, "world=$1&tab="));
  const name = pass.world || (place.get("world") ?? "");
  const view = views.get(name) ?? (name ? worldView(api, name, !pass.world) : worldsPage(api));
  views.set(name, (session.view = view));
  document.querySelectorAll("dialog").forEach((each) => each.close());
  if (!view.element.isConnected) main.replaceChildren(view.element);
  view.enter(place.get("tab") ?? "");
  refresh();
}

/** One at a time, so that an old answer never replaces a newer one. */
async function refresh() {
  const view = session?.view;
  if ((isRefreshOwed = isRefreshing) || !view) return;
  isRefreshing = true;
  const isShown = () => session?.view === view;
  const impatience = setTimeout(() => isShown() && showTrouble(DOWN), PATIENCE_MS);
  try {
    const title = await view.refresh();
    if (isShown()) {
      document.title = `${title} · Driftlands console`;
      showTrouble("");
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (isShown()) showTrouble(error instanceof NoAnswer ? DOWN : error.message);
  } finally {
    clearTimeout(impatience);
    isRefreshing = false;
    if (isRefreshOwed) refresh();
  }
}

const refreshIfSeen = () => document.hidden || isRefreshing || refresh();

ignoreDoublePresses();
const kept = keptPass();
if (kept) signIn(kept);
navigate();
addEventListener("hashchange", navigate);
addEventListener(ACTED, refresh);
document.addEventListener("visibilitychange", refreshIfSeen);
setInterval(refreshIfSeen, REFRESH_MS);
