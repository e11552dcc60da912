// What a world chooses for itself.

import { el } from "../../js/ui/dom.js";
import { form } from "../actions.js";
import { applyPlan, settingFields } from "../choices.js";
import { card, field, hint } from "../parts.js";

/** @param {import("../world.js").World} world @returns {import("../world.js").Page} */
export function settingsPage({ call }) {
  const body = el("div");
  /** Only what was edited is sent, so that another console's changes stand. */
  let edits = () => ({});
  const isEdited = () => Object.keys(edits()).length > 0;

  async function load() {
    if (isEdited()) return;
    const offer = await call("settings");
    const { gameplay, ...named } = offer.settings;
    const numbers = Object.entries(offer.gameplay_keys).map(([name, key]) => {
      const { title, min, max, usual } = key;
      const properties = { type: "number", step: "any", name, min, max, placeholder: usual };
      const input = el("input", { ...properties, value: gameplay[name] });
      return field(`${title} (${min} to ${max})`, input);
    });
    const tuning = el(
      "details",
      { open: Object.keys(gameplay).length ? "" : undefined },
      el("summary", {}, "Fine tuning"),
      hint("A number overrides the difficulty's. Empty it to go back to that."),
      el("div.fields.wide", {}, numbers),
    );
    const fields = form([...settingFields(offer), tuning], "Save settings", save);
    edits = () => {
      const typed = Object.fromEntries(new FormData(fields));
      const changed = Object.keys(named).filter((key) => typed[key] !== Object(named)[key]);
      const tuned = Object.keys(offer.gameplay_keys)
        .map((key) => /** @type {const} */ ([key, typed[key] === "" ? null : +typed[key]]))
        .filter(([key, value]) => value !== (gameplay[key] ?? null));
      return {
        ...Object.fromEntries(changed.map((key) => [key, typed[key]])),
        ...(tuned.length ? { gameplay: Object.fromEntries(tuned) } : {}),
      };
    };
    body.replaceChildren(fields);
  }

  async function save() {
    if (!isEdited()) return "Nothing has been changed.";
    const chosen = edits();
    return applyPlan(await call("configure", { ...chosen, check: true }), async () => {
      await call("configure", chosen);
      edits = () => ({});
      await load();
      return "The settings are saved.";
    });
  }

  return { element: card("Settings", body), load };
}
