// Passing words: refusals, and news of the world.

import { stageName } from "../play/cues.js";
import { describeGear, inProse } from "../play/items.js";
import { calledTo, openedBy } from "../play/lenses.js";
import { wardenNews } from "../play/lairs.js";
import { el } from "./dom.js";

/** @typedef {import("../net/codec.js").Message} Message */

const MAX_NOTICES = 3;
const SHOWN_MS = { refusal: 2500, news: 5000 };

export class Notices {
  element = el("div#notices.column", { role: "status" });

  /** The middle and size of each, for markers to keep clear of. */
  get rooms() {
    return [...this.element.children].map((notice) => {
      const { x, y, width, height } = notice.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2, width, height };
    });
  }

  /** @param {string} words @param {keyof typeof SHOWN_MS} kind */
  add(words, kind) {
    if ([...this.element.children].some((notice) => notice.textContent === words)) return;
    const notice = el(`p.notice.panel.${kind}`, {}, words);
    this.element.append(notice);
    if (this.element.childElementCount > MAX_NOTICES) this.element.firstElementChild.remove();
    setTimeout(() => notice.remove(), SHOWN_MS[kind]);
  }
}

/**
 * What is worth announcing about an outcome or a changed row.
 * @param {import("../mirror/mirror.js").Mirror} mirror @param {Message} event @param {Message} [before]
 * @returns {string | false | undefined}
 */
export function newsOf(mirror, event, before) {
  const own = event.player ? event.player === mirror.player : event.owner === mirror.slot;
  switch (event.type) {
    case "LandRow": {
      const title = mirror.definition("lands", event.land)?.title;
      const side = mirror.content.home.sockets[event.socket].facing;
      /** @type {Record<string, string>} */
      const news = {
        arriving: `${title} is drifting in from the ${side}.`,
        docked: `${title} has docked to the ${side}.`,
        leaving: `${title} is drifting away.`,
      };
      return event.stage !== before?.stage && news[stageName(mirror, event.stage)];
    }
    case "EnemyRow":
    case "WardenRow":
    case "WardenFell":
      return wardenNews(mirror, event, before);
    case "MutationGained": {
      const { title } = mirror.definition("mutations", event.mutation);
      const finder = mirror.playerIn(event.owner)?.name;
      return own ? `${title} is yours. Fit it to a Spark at home.` : `${finder} gained ${title}.`;
    }
    case "KnownRecipe": {
      const recipe = mirror.definition("recipes", event.recipe);
      return recipe && `New recipe: ${mirror.content.items[recipe.output].title}`;
    }
    case "CraftCommitted": {
      const { output, count } = mirror.definition("recipes", event.recipe);
      const item = mirror.content.index.items.indexOf(output);
      const piece = describeGear(mirror, { item, count, gear: event.gear[0]?.gear, wear: 0 });
      return own && `You made ${piece?.name ?? `${count} ${mirror.content.items[output].title}`}.`;
    }
    case "LensSet": {
      const opened = inProse(openedBy(mirror, event.lens + 1));
      const { title } = mirror.content.lighthouse.lenses[event.lens];
      return `The ${title} is set.${opened && ` It opens ${opened}.`}`;
    }
    case "LighthouseLit": {
      const { lighthouse, enemies, lands } = mirror.content;
      const [warden, land] = [enemies[lighthouse.calls], lands[calledTo(mirror)?.template]];
      return warden && land && `The lighthouse is lit. ${warden.title} rises on ${land.title}.`;
    }
    case "VoyageWon":
      return "The voyage is won.";
    case "PlayerSnapped":
      return (
        own &&
        event.reason !== mirror.enums.Snap.RESPAWN &&
        mirror.own("VitalsRow")?.life !== mirror.enums.Life.DEAD &&
        "The tide carried you home, with all you hold."
      );
  }
}
