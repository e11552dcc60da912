// The browser client. Imports go one way: app > ui, input > play > mirror > rules, net.
// render/ and audio/ know nothing of those: they are handed a Scene and Cues.
// archetypes/ and attacks/ hold a module for each kind, with its prediction, picture and sound.

import { App } from "./app.js";
import { Codec } from "./net/codec.js";
import { ticketBeforeReload, reloadAfterUpgrades } from "./upgrade.js";
import { ticketBeforeSleep, resumeOnWaking } from "./waking.js";

// The host writes this into the page, which spares a round trip.
const schema = /** @type {HTMLScriptElement} */ (document.getElementById("schema"));
const options = new URLSearchParams(location.search);
const earlier = ticketBeforeReload() ?? ticketBeforeSleep();
const app = new App(new Codec(JSON.parse(schema.text)), options, earlier);
reloadAfterUpgrades(app, schema.dataset.build ?? "");
resumeOnWaking(app);

requestAnimationFrame(function frame(nowMs) {
  requestAnimationFrame(frame);
  app.frame(nowMs);
});

// For tests and the curious. What is behind these names may change with any version.
Object.defineProperty(window, "driftlands", {
  value: Object.freeze({
    get state() {
      return app.connection?.state ?? "title";
    },
    get session() {
      return app.game?.session ?? null;
    },
    get scene() {
      return app.scene;
    },
    toScreen: (/** @type {number} */ x, /** @type {number} */ y) => app.renderer.toScreen(x, y),
  }),
});
