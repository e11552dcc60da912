// The world as a whole: its export, who else may run it, closing it, and its overlay.

import { el } from "../../js/ui/dom.js";
import { qrCode } from "../../js/ui/qr.js";
import { action, ask, form, show } from "../actions.js";
import { applyPlan } from "../choices.js";
import { card, copyField, field, hint, row } from "../parts.js";

/** @typedef {import("../world.js").World} World */

const DOWNLOAD_MS = 60_000;

/** @param {World} world @returns {import("../world.js").Page} */
export function managePage(world) {
  const overlay = world.isHost ? overlayEditor(world) : null;
  const closing = card(
    "Close",
    hint("The world is saved and put away until you reopen it. Its tide runs on."),
    row(action("Close the world", () => close(world), { look: "danger" })),
  );
  const save = action("Save now", () =>
    world.call("save").then(({ saved }) => (saved ? "Saved." : undefined)),
  );
  return {
    element: el(
      "div.cards",
      {},
      card(
        "Export",
        hint("One file with the save, settings, overlay and history, for any host to import."),
        row(
          action("Export", () => download(world), { look: "primary" }),
          save,
        ),
      ),
      card(
        "This world's console link",
        hint("Whoever has it can run this world, and no other."),
        row(
          action("Show the link", () => showLink(world)),
          action("Revoke", () => revoke(world), { look: "danger" }),
        ),
      ),
      overlay?.element,
      world.isHost && closing,
    ),
    load: overlay?.load,
    /** @param {import("../answers.js").Status} status */
    refresh({ state, players }) {
      closing.hidden = state === "closed";
      save.hidden = !players;
    },
  };
}

/** @param {World} world */
async function download({ call, name }) {
  const [href, file] = [URL.createObjectURL(await call("export")), `${name}.zip`];
  el("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  return `Exported as ${file}.`;
}

/** @param {World} world */
async function showLink({ call }) {
  const { link } = await call("console");
  show("This world's console link", [
    hint("It is no invitation: whoever has it can ban players and roll the world back."),
    copyField("Console link", link),
    qrCode(link, "QR code of the console link"),
  ]);
}

/** @param {World} world */
function revoke({ call, isHost }) {
  const details = [
    "Everyone who has it is signed out.",
    isHost ? "“Show the link” then makes another." : "So are you: only the host can make another.",
  ];
  const work = () => call("revoke").then(() => "The link is revoked.");
  ask("Revoke this world's console link?", details, "Revoke", work);
}

/** @param {World} world */
function close({ call }) {
  const details = ["Anyone who is playing is disconnected, and nobody can play until you reopen."];
  ask("Close this world?", details, "Close it", () => call("close").then(() => "It is closed."));
}

/** @param {World} world */
function overlayEditor({ call }) {
  const editor = el("textarea", { rows: 8, spellcheck: false, autocapitalize: "none" });
  let stored = "";
  const save = async () => {
    const text = editor.value;
    return applyPlan(await call("set-overlay", { text, check: true }), async () => {
      await call("set-overlay", { text });
      stored = text;
      return "The overlay is saved.";
    });
  };
  const example = 'Config for this world alone, such as {"player": {"bag_slots": 12}}';
  return {
    element: card("Overlay", form([field(example, editor)], "Save overlay", save)),
    async load() {
      const { text } = await call("overlay");
      if (editor.value !== stored) return;
      editor.value = text;
      stored = editor.value; // whose line endings may differ
    },
  };
}
