// A phone that is locked loses its link, and may drop the page as well. Play resumes after either.

import { recallInTab, rememberInTab } from "./storage.js";

/** What to rejoin with, if the browser dropped this page while it was hidden in mid-game. */
export const ticketBeforeSleep = () => recallInTab("asleepAs");

/** @param {import("./app.js").App} app */
export function resumeOnWaking(app) {
  // A page that is closed or reloaded is hidden too. Only one that is dropped gets no "pagehide".
  let leaving = false;
  const note = () => {
    const asleep = document.hidden && app.game && !leaving;
    rememberInTab("asleepAs", asleep ? app.ticket : null);
  };
  for (const type of ["pagehide", "pageshow"])
    addEventListener(type, () => {
      leaving = type === "pagehide";
      note();
    });
  document.addEventListener("visibilitychange", () => {
    note();
    if (!document.hidden) app.connection?.wake();
  });
  addEventListener("online", () => app.connection?.wake());
}
