// Line drawings for the buttons that a finger presses, on a square of 24.

const SVG = "http://www.w3.org/2000/svg";
const PATHS = {
  bag: "M9 7 7 3h10l-2 4zM9 7c-3 2-5 6-5 9 0 4 3 5 8 5s8-1 8-5c0-3-2-7-5-9",
  craft: "M3 7h18c0 3-3 5-7 5v4l3 4H7l3-4v-4C6 12 3 10 3 7z",
  build: "M3 12l9-8 9 8M5.5 10v10h13V10M10 20v-6h4v6",
  sparks: "M11 4c1 6 2 8 8 9-6 1-7 3-8 9-1-6-2-8-8-9 6-1 7-3 8-9zM19 2v5M16.5 4.5h5",
  chat: "M4 4h16v12h-9l-5 4v-4H4zM8 10h.1M12 10h.1M16 10h.1",
  escape: "M4 6h16M4 12h16M4 18h16",
  screen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  strike: "M20 4l-1 5-8 8-4-4 8-8zM5 11l8 8M9 15l-5 5",
  dash: "M5 6l6 6-6 6M13 6l6 6-6 6",
  mark: "M12 21c-4-5-6-8-6-12a6 6 0 0 1 12 0c0 4-2 7-6 12zM12 9h.1",
  use: "M8 13V6M12 11V3.5M16 11V5M8 13l-2-2-2 1 4 7c2 3 11 3 12-3V8",
  place: "M5 13l5 5 9-11",
  cross: "M6 6l12 12M18 6 6 18",
};

/** @param {keyof typeof PATHS} name */
export function glyph(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  path.setAttribute("d", PATHS[name]);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("glyph");
  svg.append(path);
  return svg;
}
