// Keyboard, mouse and gamepad, gathered into one Intent for each frame.

import { STILL } from "../play/body.js";
import { along, unit } from "../rules/geometry.js";
import { ACTIONS } from "./bindings.js";
import { moveFocus } from "./focus.js";
import { PAD, Pad } from "./gamepad.js";

/**
 * @typedef {import("../rules/geometry.js").Point} Point
 * @typedef {object} Screens
 * @property {() => HTMLElement | null} openMenu The menu that has the buttons, if any.
 * @property {(action: string) => void} command Told at once of each action that is not play.
 */

const MOVES = ["up", "down", "left", "right"];
const PLAY = [...MOVES, "strike", "dash", "use", "mark", "spark1", "spark2", "spark3", "spark4"];
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const PAD_ARROWS = {
  [PAD.up]: "ArrowUp",
  [PAD.down]: "ArrowDown",
  [PAD.left]: "ArrowLeft",
  [PAD.right]: "ArrowRight",
};
const PAD_MENU_COMMANDS = {
  [PAD.b]: "escape",
  [PAD.start]: "escape",
  [PAD.lb]: "previous",
  [PAD.rb]: "next",
};
const MENU_KEYS = ["Enter", "NumpadEnter", "Space", "Tab"];
const PAD_REACH = { near: 1.5, far: 7 };

export class Controls {
  /** When set, it gets the next key or button in place of the game. @type {((code: string, target: any) => void) | null} */
  capture = null;
  /** @type {Set<string>} */
  #held = new Set();
  /** Kept until the next frame, so that the briefest tap counts. @type {Set<string>} */
  #pressed = new Set();
  /** @type {Point | null} */
  #pointer = null;
  #pad = new Pad();
  #bindings;
  #screens;

  /** @param {HTMLCanvasElement} canvas @param {import("./bindings.js").Bindings} bindings @param {Screens} screens */
  constructor(canvas, bindings, screens) {
    this.#bindings = bindings;
    this.#screens = screens;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#release(event.code));
    addEventListener("mousedown", (event) => {
      if (this.capture) this.#captured(event, `Mouse${event.button}`);
      else if (event.target === canvas)
        this.#press(bindings.actionOf(`Mouse${event.button}`) ?? "back");
    });
    addEventListener("mouseup", (event) => {
      this.#release(`Mouse${event.button}`);
      if (event.target === canvas) event.preventDefault(); // or a side button would leave the page
    });
    addEventListener("mousemove", ({ clientX: x, clientY: y }) => {
      this.#pointer = { x, y };
      bindings.padInUse = false;
    });
    addEventListener("blur", () => this.#held.clear()); // the key-up will go to another window
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener(
      "wheel",
      ({ deltaY }) => deltaY && screens.command(deltaY > 0 ? "next" : "previous"),
      { passive: true },
    );
  }

  /** @param {(pixel: Point) => Point} aimAt @returns {import("../play/session.js").Intent} */
  read(aimAt) {
    const pad = this.#pollPad();
    const [held, pressed] = [new Set([...this.#held, ...pad.held]), this.#pressed];
    this.#pressed = new Set();
    const [up, down, left, right] = MOVES.map((action) =>
      Number(held.has(action) || pressed.has(action)),
    );
    const move = right - left || down - up ? unit(right - left, down - up) : pad.move;
    if (this.#pointer && !this.#bindings.padInUse)
      return { move, aim: aimAt(this.#pointer), held, pressed };
    const push = Math.hypot(pad.aim.x, pad.aim.y);
    const heading = push ? pad.aim : move;
    const reach = heading === STILL ? 0 : PAD_REACH.near + (PAD_REACH.far - PAD_REACH.near) * push;
    return { move, aim: along(STILL, unit(heading.x, heading.y), reach), held, pressed };
  }

  #pollPad() {
    const menu = this.#screens.openMenu();
    const { move, aim, held, pressed } = this.#pad.poll(Boolean(menu));
    if (held.length || move !== STILL || aim !== STILL) this.#bindings.padInUse = true;
    const actionsOf = (/** @type {number} */ button) =>
      Object.keys(ACTIONS).filter((a) => ACTIONS[a][2] === button);
    for (const button of pressed) {
      if (menu) this.#padInMenu(menu, button);
      else
        this.#trigger(
          button === PAD.start ? "escape" : button === PAD.b ? "back" : actionsOf(button)[0],
        );
    }
    return menu
      ? { move: STILL, aim: STILL, held: [] }
      : { move, aim, held: held.flatMap(actionsOf) };
  }

  /** @param {HTMLElement} menu @param {number} button */
  #padInMenu(menu, button) {
    if (button in PAD_ARROWS) moveFocus(menu, ...ARROWS[PAD_ARROWS[button]]);
    else if (button in PAD_MENU_COMMANDS) this.#screens.command(PAD_MENU_COMMANDS[button]);
    else if (button === PAD.a) /** @type {HTMLElement} */ (document.activeElement).click();
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { code, target } = event;
    // A held Enter would click again and again: Discard, its confirmation, then the next stack.
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    if (this.capture) return this.#captured(event, code);
    const typing = target instanceof HTMLInputElement && target.matches(":read-write");
    const action = this.#bindings.actionOf(code);
    const shortcut =
      event.metaKey || ((event.ctrlKey || event.altKey) && !/^(Control|Alt)/.test(code));
    if (shortcut || (typing && code !== "Escape")) return;
    const menu = this.#screens.openMenu();
    const onControl = menu || target instanceof HTMLButtonElement;
    if (onControl && MENU_KEYS.includes(code)) return;
    if (menu && code in ARROWS) moveFocus(menu, ...ARROWS[code]);
    else if (!action) return;
    else if (!event.repeat) this.#press(action);
    this.#bindings.padInUse = false;
    event.preventDefault();
  }

  /** @param {Event} event @param {string} code */
  #captured(event, code) {
    event.preventDefault();
    const capture = this.capture;
    this.capture = null;
    capture?.(code, event.target);
  }

  /** One can walk with a menu open, but nothing more. @param {string | undefined} action */
  #press(action) {
    if (!action || (this.#screens.openMenu() && PLAY.includes(action) && !MOVES.includes(action))) {
      if (action === "use") this.#screens.command("back"); // the key that opened a chest closes it
      return;
    }
    this.#held.add(action);
    this.#trigger(action);
  }

  /** @param {string | undefined} action */
  #trigger(action) {
    if (action && PLAY.includes(action)) this.#pressed.add(action);
    else if (action) this.#screens.command(action);
  }

  /** @param {string} code */
  #release(code) {
    this.#held.delete(this.#bindings.actionOf(code) ?? "");
  }
}
