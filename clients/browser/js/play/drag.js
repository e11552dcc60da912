// A line of walls or floors, laid by dragging. However fast the pointer goes, it skips no site.

/** @typedef {import("../rules/geometry.js").Point} Point */

export class Drag {
  #passed = new Set();
  #size;
  #at;
  #lay;

  /**
   * @param {Point} corner The first site. @param {{width: number, height: number}} size
   * @param {(site: Point) => void} lay Called once for each site, in order.
   */
  constructor(corner, size, lay) {
    this.#lay = lay;
    this.#size = size;
    this.#at = corner;
    this.#pass(corner);
  }

  /** Each site shares a side with the one before, and keeps close to the straight line. @param {Point} corner */
  extendTo(corner) {
    const [from, { width, height }] = [this.#at, this.#size];
    const across = Math.trunc((corner.x - from.x) / width);
    const down = Math.trunc((corner.y - from.y) / height);
    const [columns, rows] = [Math.abs(across), Math.abs(down)];
    for (let [column, row] = [0, 0]; column < columns || row < rows;) {
      if ((column + 0.5) * rows < (row + 0.5) * columns) column++;
      else row++;
      this.#pass({
        x: from.x + column * Math.sign(across) * width,
        y: from.y + row * Math.sign(down) * height,
      });
    }
  }

  /** @param {Point} site */
  #pass(site) {
    const key = `${site.x},${site.y}`;
    if (!this.#passed.has(key)) this.#lay(site);
    this.#passed.add(key);
    this.#at = site;
  }
}
