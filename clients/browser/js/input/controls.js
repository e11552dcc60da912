// Keyboard, mouse, gamepad and fingers, gathered into one Intent for each frame.

import { STILL } from "../play/body.js";
import { along, unit } from "../rules/geometry.js";
import { ACTIONS } from "./bindings.js";
import { moveFocus } from "./focus.js";
import { PAD, Pad } from "./gamepad.js";
import { Presses } from "./presses.js";
import { Touches } from "./touch.js";
import { Wheel } from "./wheel.js";

/**
 * @typedef {import("../rules/geometry.js").Point} Point
 * @typedef {object} Screens
 * @property {() => HTMLElement | null} openMenu The menu that has the buttons, if any.
 * @property {() => string | null} page The name of the menu's page, which is also what toggles it.
 * @property {() => import("../ui/keys.js").KeysPanel | null} rebinder What gets the next key or button in place of the game.
 * @property {() => boolean} building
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
const PRESS_KEYS = ["Enter", "NumpadEnter", "Space"];
const MENU_KEYS = [...PRESS_KEYS, "Tab"];
const PAD_REACH = { near: 1.5, far: 7 };

export class Controls {
  /** @type {Set<string>} */
  #held = new Set();
  /** Kept until the next frame, so that the briefest tap counts. @type {Set<string>} */
  #pressed = new Set();
  /** @type {Point | null} */
  #pointer = null;
  #pad = new Pad();
  #presses = new Presses();
  #wheel = new Wheel();
  #touches = new Touches(() => this.#dismiss());
  #bindings;
  #screens;

  /** @param {HTMLCanvasElement} canvas @param {import("./bindings.js").Bindings} bindings @param {Screens} screens */
  constructor(canvas, bindings, screens) {
    this.#bindings = bindings;
    this.#screens = screens;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#release(event.code));
    addEventListener("mousedown", (event) => {
      const code = `Mouse${event.button}`;
      const echo = !event.button && (this.#presses.echo || event.detail === 2);
      if (screens.rebinder()) this.#rebind(event, code, echo);
      else if (event.target === canvas && !(echo && this.#presses.echoesButton))
        this.#press(bindings.actionOf(code) ?? "back");
    });
    addEventListener("mouseup", (event) => {
      this.#release(`Mouse${event.button}`);
      if (event.target === canvas) event.preventDefault(); // or a side button would leave the page
    });
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"]))
      addEventListener(type, ({ pointerType, clientX: x, clientY: y }) => {
        bindings.device = pointerType === "touch" ? "touch" : "keys";
        this.#pointer = pointerType === "touch" ? null : { x, y };
      });
    addEventListener("blur", () => this.#held.clear()); // the key-up will go to another window
    const turn = (/** @type {WheelEvent} */ event) => {
      const step = event.ctrlKey ? 0 : this.#wheel.step(event); // with Ctrl it is a pinch
      if (step) screens.command(step > 0 ? "next" : "previous");
    };
    canvas.addEventListener("wheel", turn, { passive: true });
    // No page may keep Ctrl with W from closing it, but it may have the browser ask first.
    addEventListener("beforeunload", (event) => {
      const controls = ["ControlLeft", "ControlRight"].map((code) => bindings.actionOf(code));
      if (controls.some((action) => action && this.#held.has(action))) event.preventDefault();
    });
  }

  /** @param {(pixel: Point) => Point} aimAt @param {number} elapsedMs @returns {import("../play/session.js").Intent} */
  read(aimAt, elapsedMs) {
    const pad = this.#pollPad();
    this.#presses.advance(elapsedMs);
    if (this.#bindings.device !== "touch" || this.#screens.openMenu()) this.#touches.drop();
    else return this.#touches.read(aimAt, elapsedMs, this.#screens.building());
    const [held, pressed] = [new Set([...this.#held, ...pad.held]), this.#pressed];
    this.#pressed = new Set();
    const [up, down, left, right] = MOVES.map((action) =>
      Number(held.has(action) || pressed.has(action)),
    );
    const move = right - left || down - up ? unit(right - left, down - up) : pad.move;
    if (this.#pointer && this.#bindings.device === "keys")
      return { move, aim: aimAt(this.#pointer), held, pressed };
    const push = Math.hypot(pad.aim.x, pad.aim.y);
    const heading = push ? pad.aim : move;
    const reach = heading === STILL ? 0 : PAD_REACH.near + (PAD_REACH.far - PAD_REACH.near) * push;
    return { move, aim: along(STILL, unit(heading.x, heading.y), reach), held, pressed };
  }

  /** A touch on the world beside the menu or the chat closes it. */
  #dismiss() {
    const open = Boolean(
      this.#screens.openMenu() || document.activeElement?.matches(":read-write"),
    );
    if (open) this.#screens.command("back");
    return open;
  }

  #pollPad() {
    const menu = this.#screens.openMenu();
    const { move, aim, held, pressed } = this.#pad.poll(Boolean(menu));
    if (held.length || move !== STILL || aim !== STILL) this.#bindings.device = "pad";
    if (!held.includes(PAD.a)) this.#presses.end("pad");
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
    else if (button === PAD.a) {
      const focused = /** @type {HTMLElement} */ (document.activeElement);
      this.#presses.begin("pad", focused, performance.now());
      focused.click();
    }
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { code, target } = event;
    const typing = /** @type {Element} */ (target).matches(":read-write");
    // A held Enter would click again and again.
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    const presses = PRESS_KEYS.includes(code) && !event.repeat;
    if (presses) this.#presses.begin(code, target, event.timeStamp);
    if (this.#screens.rebinder())
      return this.#rebind(event, code, event.repeat || (presses && this.#presses.echo));
    if (this.#isShortcut(event) || (typing && code !== "Escape")) return;
    this.#bindings.device = "keys";
    const action = this.#bindings.actionOf(code);
    const menu = this.#screens.openMenu();
    const onControl = menu || target instanceof HTMLButtonElement;
    if (onControl && MENU_KEYS.includes(code) && action !== this.#screens.page()) return;
    if (menu && code in ARROWS) moveFocus(menu, ...ARROWS[code]);
    else if (!action) return;
    else if (!event.repeat) this.#press(action);
    event.preventDefault();
  }

  /** Whether it is meant for the browser. A modifier that is bound to an action modifies nothing. @param {KeyboardEvent} event */
  #isShortcut({ metaKey, ctrlKey, altKey }) {
    const isFree = (/** @type {string} */ key) =>
      !this.#bindings.actionOf(`${key}Left`) && !this.#bindings.actionOf(`${key}Right`);
    return metaKey || (ctrlKey && isFree("Control")) || (altKey && isFree("Alt"));
  }

  /** @param {Event} event @param {string} code @param {boolean} echo Of the press that asked for a key. */
  #rebind(event, code, echo) {
    event.preventDefault();
    if (!echo) this.#screens.rebinder()?.take(code, event.target);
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
    this.#presses.end(code);
    this.#held.delete(this.#bindings.actionOf(code) ?? "");
  }
}
