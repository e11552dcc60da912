// The window itself: which layout it gets, what an on-screen keyboard leaves of it, and full screen.

const small = matchMedia("(width < 760px), (height < 500px)");
const root = document.documentElement;

export class Viewport {
  /** Whether the layout is css/compact.css's. */
  compact = false;

  constructor() {
    // A keyboard covers the page without resizing it, and the browser may slide the page as well.
    const seen = /** @type {VisualViewport} */ (visualViewport);
    const measure = () => {
      root.style.setProperty("--seen-top", `${seen.offsetTop}px`);
      root.style.setProperty("--seen-height", `${seen.height}px`);
    };
    for (const change of ["resize", "scroll"]) seen.addEventListener(change, measure);
    measure();
    // A long press on a button is a hold, not a wish for the browser's menu.
    addEventListener("contextmenu", (event) => {
      if (/** @type {Element} */ (event.target).closest("button, canvas")) event.preventDefault();
    });
  }

  /** @param {boolean} touch Whether fingers are in use. */
  update(touch) {
    this.compact = touch || small.matches;
    root.classList.toggle("touch", touch);
    root.classList.toggle("compact", this.compact);
  }
}

/** Where `document.fullscreenEnabled`, which an iPhone's browser is not. */
export function toggleFullScreen() {
  const change = document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
  change.catch(() => {}); // as for a gamepad, whose press is no gesture to some browsers
}
