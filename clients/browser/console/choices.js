// What making a world and changing one have in common: the settings, and what a change would do.

import { el } from "../js/ui/dom.js";
import { ask } from "./actions.js";
import { field, radios, textInput } from "./parts.js";
import { counted } from "./words.js";

/** @type {import("./answers.js").Options} */
export const JOINING = {
  anyone: { title: "Anyone with the link", description: "Newcomers sail straight in." },
  approved: { title: "Those you approve", description: "Newcomers wait for your word." },
  nobody: { title: "Nobody new", description: "Only those who have a character." },
};

/** Each is named for its setting. @param {import("./answers.js").Offer} offer */
export const settingFields = ({ settings, difficulties, paces }) => [
  field("Name that players see", textInput({ name: "name", value: settings.name })),
  field("Message of the day", textInput({ name: "motd", value: settings.motd })),
  radios("Who may join", "joining", JOINING, settings.joining),
  radios("Difficulty", "difficulty", difficulties, settings.difficulty),
  radios("Tide pace", "pace", paces, settings.pace),
];

/** @param {import("./answers.js").Change[]} changes @returns {HTMLElement | false} */
export function changeList(changes) {
  const shown = (/** @type {unknown} */ value) => JSON.stringify(value ?? undefined) ?? "nothing";
  return (
    changes.length > 0 &&
    el(
      "details",
      { open: changes.length <= 6 ? "" : undefined },
      el("summary", {}, `${counted(changes.length, "change")} to the config`),
      el(
        "ul.changes",
        {},
        changes.map(({ key, from, to }) =>
          el("li", {}, el("code", {}, key), ` ${shown(from)} → ${shown(to)}`),
        ),
      ),
    )
  );
}

/** @param {import("./answers.js").Plan} plan */
export const planDetails = ({ changes, notes }) => [
  ...notes.map((note) => el("p.note", {}, note)),
  changeList(changes),
];

export const RESTARTS = "A snapshot is kept, and the players are told and come back by themselves.";

/**
 * Does it at once, unless the world would restart: then it shows why, and asks.
 * @param {import("./answers.js").Plan} plan @param {import("./actions.js").Work} work
 */
export function applyPlan(plan, work) {
  if (!plan.changes.length) return work();
  return ask("This restarts the world", [RESTARTS, ...planDetails(plan)], "Apply", work, "primary");
}
