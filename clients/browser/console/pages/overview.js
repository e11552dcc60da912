// A world at a glance: its invitation, who is in it, the tide to come, and how the host keeps up.

import { el, redrawer } from "../../js/ui/dom.js";
import { qrPicture } from "../../js/ui/qr.js";
import { action, ask, form } from "../actions.js";
import { JOINING } from "../choices.js";
import { card, copyField, field, hint, row, textInput } from "../parts.js";
import { chartPicture } from "../pictures.js";
import { counted, fromNow, moment, nameOf, zone } from "../words.js";

/** @typedef {import("../api.js").WorldRoutes} WorldRoutes */

const CHART_SECONDS = 120;
const STALE_S = 5;

/** @param {import("../world.js").World} world @returns {import("../world.js").Page} */
export function overviewPage({ call }) {
  const [invitation, tide, health] = [el("div.column"), el("div.column"), el("div.column")];
  const [present, joining] = [el("p"), hint("")];
  const [drawTide, drawHealth] = [redrawer(tide), redrawer(health)];
  let shownLink = "";
  return {
    element: el(
      "div.cards",
      {},
      card("Invitation", invitation, joining),
      card("In the world now", present, announcer(call)),
      card("The tide", tide),
      card("Health", health),
    ),
    /** @param {import("../answers.js").OpenStatus} status */
    async refresh(status) {
      const playing = status.players.filter((each) => each.connected).map(nameOf);
      present.textContent = playing.join(", ") || "Nobody is playing.";
      joining.textContent = `Who may join: ${JOINING[status.joining].title.toLowerCase()}.`;
      if (status.link !== shownLink) {
        invitation.replaceChildren(...invitationParts(call, await call("invitation")));
        shownLink = status.link;
      }
      const [forecast, ticks] = await Promise.all([call("forecast", { count: 5 }), call("ticks")]);
      drawTide([forecast.visits, Math.floor(forecast.utc / 20)], () => tideParts(forecast));
      drawHealth([ticks, status.restarts], () => healthParts(ticks, status.restarts));
    },
  };
}

/** @param {WorldRoutes} call @param {import("../answers.js").WorldAnswers["invitation"]} answer */
function invitationParts(call, { join_code, link, qr }) {
  const rotate = () =>
    ask(
      "Change the join code?",
      ["The old link and every recovery link stop working. Everyone will need the new link."],
      "Change it",
      () => call("rotate-code").then(() => "The join code is changed. Send everyone the new link."),
    );
  const isLocal = /^\w+:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/.test(link);
  return [
    el(
      "div.invitation",
      {},
      qrPicture(qr, "QR code of the invitation"),
      el(
        "div.column",
        {},
        hint("Join code"),
        el("p.code", {}, join_code),
        row(action("Change the code", rotate)),
      ),
    ),
    copyField("Invitation link", link),
    isLocal ? hint("This link works only on the host's computer. Its terminal says why.") : "",
  ];
}

/** @param {WorldRoutes} call */
function announcer(call) {
  const text = textInput({ required: "" });
  return form([field("Tell everyone who is playing", text)], "Announce", async () => {
    const sent = text.value;
    const { told } = await call("announce", { text: sent });
    if (told && text.value === sent) text.value = "";
    return told ? `Told ${counted(told, "player")}.` : "Nobody is playing, so nobody was told.";
  });
}

/** @param {import("../answers.js").Forecast} forecast */
function tideParts({ utc, host_time_zone: hosts, visits }) {
  const ownOffsetS = -60 * new Date(utc * 1000).getTimezoneOffset();
  const own = `${Intl.DateTimeFormat().resolvedOptions().timeZone} (${zone(ownOffsetS)})`;
  const theirs = ` The host's clock is in ${hosts.name} (${zone(hosts.utc_offset_s)}).`;
  const items = visits.map(({ title, docks_utc: docks, leaves_utc: leaves }) =>
    el(
      "li",
      {},
      row(
        el("b.grow", {}, title),
        docks <= utc
          ? el("span.here", {}, `Here now, leaves ${fromNow(leaves, utc)}`)
          : el("span", {}, `Docks ${fromNow(docks, utc)}`),
      ),
      el("small", {}, `${moment(docks)} to ${moment(leaves)}`),
    ),
  );
  return [
    el("ul.list", {}, items),
    hint(`Times are this device's: ${own}.${hosts.utc_offset_s === ownOffsetS ? "" : theirs}`),
  ];
}

/** @param {import("../answers.js").WorldAnswers["ticks"]} ticks @param {number} restarts */
function healthParts({ utc, tick_budget_ms, save_deadline_ms, seconds }, restarts) {
  const lastUtc = seconds.at(-1)?.utc;
  const mended = `It has recovered from a fault ${counted(restarts, "time")}. The log says why.`;
  const warning = restarts > 0 && el("p.note", {}, mended);
  if (!lastUtc) return [warning, hint("Tick time and save lag are charted once someone plays.")];
  const [work, lag] = [seconds.map((it) => it.work_p99_ms), seconds.map((it) => it.save_lag_ms)];
  const ended = utc - lastUtc > STALE_S ? `, which ended ${fromNow(lastUtc, utc)}` : "";
  return [
    warning,
    chart("Tick time (p99)", work, "budget", tick_budget_ms),
    chart("Save lag", lag, "deadline", save_deadline_ms),
    hint(`The last ${counted(seconds.length, "second")} of play${ended}.`),
  ];
}

/** @param {string} title @param {number[]} values @param {string} bound @param {number} limit */
function chart(title, values, bound, limit) {
  const ms = (value = 0) => `${+value.toFixed(value < 10 ? 2 : 0)} ms`;
  const worst = Math.max(...values);
  const scale = { slots: CHART_SECONDS, top: 1.15 * (worst || limit), limit };
  const figures = `last ${ms(values.at(-1))} · worst ${ms(worst)} · ${bound} ${ms(limit)}`;
  return el(
    "figure",
    {},
    el("figcaption.row", {}, el("b.grow", {}, title), el("small", {}, figures)),
    chartPicture(values, scale, `Chart of ${title}`),
  );
}
