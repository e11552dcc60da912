// A phone that is locked loses its link, and may drop the page as well. Play resumes after either.

const ASLEEP_AS = "driftlands.asleepAs";

/** The name to rejoin with, if the browser dropped this page while it was hidden in mid-game. */
export function nameBeforeSleep() {
  try {
    return sessionStorage.getItem(ASLEEP_AS);
  } catch {
    return null;
  }
}

/** @param {import("./app.js").App} app */
export function resumeOnWaking(app) {
  // A page that is closed or reloaded is hidden too. Only one that is dropped gets no "pagehide".
  let leaving = false;
  const note = () => {
    const asleep = document.hidden && app.game && !leaving;
    try {
      sessionStorage.setItem(ASLEEP_AS, asleep ? app.identity.recall("name", "") : "");
    } catch {
      // Storage is blocked, so there is no key to come back with either.
    }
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
