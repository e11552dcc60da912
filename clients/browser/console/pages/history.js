// Who did what to a world's things, newest first.

import { el } from "../../js/ui/dom.js";
import { form } from "../actions.js";
import { card, field, hint, textInput } from "../parts.js";
import { counted, moment, nameOf } from "../words.js";

/** @typedef {import("../answers.js").Deed} Deed */

const MOST_DEEDS = 500;
const RUN_GAP_S = 30;
/** @type {Record<string, (things: string, detail: string) => string>} */
const SENTENCES = {
  build: (things) => `built ${things}`,
  demolish: (things) => `demolished ${things}`,
  take: (things, chest) => `took ${things} from ${chest}`,
  store: (things, chest) => `stored ${things} in ${chest}`,
  discard: (things) => `discarded ${things}`,
  rollback: (_, snapshot) => `rolled the world back to ${snapshot}`,
  restore: (_, snapshot) => `restored ${snapshot}`,
};

/** @param {import("../world.js").World} world @returns {import("../world.js").Page} */
export function historyPage({ call }) {
  const [player, item] = [textInput({ placeholder: "Anyone" }), textInput({ placeholder: "Any" })];
  const kind = el("select", {}, el("option", { value: "" }, "Any"));
  const [since, until] = [0, 0].map(() => el("input", { type: "datetime-local" }));
  const [list, tally] = [el("ul.list"), hint("")];

  async function load() {
    const utcOf = (/** @type {string} */ typed, second = 0) =>
      typed ? new Date(typed).getTime() / 1000 + second : null;
    const { history, total, kinds } = await call("history", {
      player: player.value,
      kind: kind.value,
      item: item.value,
      since: utcOf(since.value),
      until: utcOf(until.value, 59),
      limit: MOST_DEEDS,
    });
    if (kind.length === 1) kind.append(...kinds.map((each) => el("option", {}, each)));
    list.replaceChildren(...runsIn(history).reverse().map(line));
    const part = total > history.length ? `The newest ${history.length} of ` : "";
    tally.textContent = total
      ? `${part}${counted(total, "deed")}.`
      : "Nothing fits. Building, demolishing, discarding and the use of chests are recorded.";
  }

  const filters = { Player: player, Deed: kind, Item: item, From: since, To: until };
  const fields = el(
    "div.fields",
    {},
    Object.entries(filters).map(([label, control]) => field(label, control)),
  );
  return { element: card("History", form([fields], "Search", load), tally, list), load };
}

/** Like deeds by one player, close together, are read as one. @param {Deed[]} deeds */
function runsIn(deeds) {
  /** @type {Deed[][]} */
  const runs = [];
  const likeness = (/** @type {Deed} */ it) => [it.player, it.kind, it.detail].join();
  deeds.forEach((deed, i) => {
    const last = deeds[i - 1];
    if (last && likeness(last) === likeness(deed) && deed.utc - last.utc <= RUN_GAP_S)
      runs[runs.length - 1].push(deed);
    else runs.push([deed]);
  });
  return runs;
}

/** @param {Deed[]} run */
function line(run) {
  const [first] = run;
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { item, count } of run) counts.set(item, (counts.get(item) ?? 0) + count);
  const things = [...counts].map(([item, n]) => `${n} ${item.replaceAll("_", " ")}`).join(", ");
  const did = SENTENCES[first.kind]?.(things, first.detail) ?? `${first.kind}: ${things}`;
  // Players choose their own names, so only the id says who it was.
  const id = first.player && `id ${first.player.slice(0, 8)} · `;
  return el(
    "li.entry",
    {},
    el("span.grow", {}, el("b", {}, first.player ? nameOf(first) : "The host"), ` ${did}`),
    el("small", {}, id + moment(first.utc)),
  );
}
