// Fingers, any number at once. Each belongs to the control that it came down on, whose `data-touch`
// says what kind it is. In return the control gets the classes `held` and `aiming`, and `--dx` and
// `--dy`: how far it is pushed, up to 1.
//
//   stick    walks. Its middle is wherever the finger came down.
//   swing    holds its action, and aims if it is dragged.
//   cast     aims while it is dragged, up to `data-reach`, and acts when it is let go.
//   button   holds its action.
//   world    aims at the place under the finger, and strikes there unless one is building.

import { STILL } from "../play/body.js";
import { along, distance, unit } from "../rules/geometry.js";
import { isOver, middleOf } from "./presses.js";

/**
 * @typedef {import("../rules/geometry.js").Point} Point
 * @typedef {object} Finger
 * @property {HTMLElement} control
 * @property {Point} from
 * @property {Point} at
 * @property {number} downMs For how long.
 * @property {boolean} dragged Whether it has ever left the dead zone.
 * @property {boolean} acted
 * @property {boolean} lifted It is kept for one more frame, so that the briefest tap counts.
 */

const THROW_PIXELS = 44;
const DEAD_ZONE = 0.22;
/** A stick pushed this far walks at full speed. */
const FULL_SPEED = 0.7;
const NEAR_UNITS = 1.5;
const TAPPED_REACH = 0.6;
/** A swing waits this long for a drag, so that its first blow goes the way that was meant. */
const DRAG_WAIT_MS = 110;

export class Touches {
  /** @type {Map<number, Finger>} */
  #fingers = new Map();
  #aim = { x: NEAR_UNITS, y: 0 };
  /** A Spark goes where the aim is when its windup ends, so the aim stays for that long. */
  #castingMs = 0;

  /** @param {() => boolean} dismiss Closes whatever is open over the game, and says whether anything was. */
  constructor(dismiss) {
    addEventListener("pointerdown", (event) => {
      const control = controlOf(event);
      if (control && event.pointerType === "touch" && !dismiss()) this.#begin(control, event);
    });
    addEventListener("pointermove", (event) => this.#follow(event));
    addEventListener("pointerup", (event) => this.#follow(event, true));
    addEventListener("pointercancel", ({ pointerId }) => this.#forget(pointerId));
    addEventListener("blur", () => this.drop());
    document.addEventListener("visibilitychange", () => this.drop());
    // Or the browser would follow with mouse events, a magnifier, or a click on the menu just opened.
    addEventListener("touchstart", (event) => controlOf(event) && event.preventDefault(), {
      passive: false,
    });
    // No browser makes a click of a tap while another finger is down.
    addEventListener("touchend", (event) => {
      const button = /** @type {Element} */ (event.target).closest("button");
      if (!button || !event.touches.length || !isOver(button, event.changedTouches[0])) return;
      if (event.cancelable) event.preventDefault();
      button.click();
    });
  }

  drop() {
    for (const id of this.#fingers.keys()) this.#forget(id);
  }

  /**
   * @param {(pixel: Point) => Point} aimAt @param {number} elapsedMs @param {boolean} building
   * @returns {import("../play/session.js").Intent}
   */
  read(aimAt, elapsedMs, building) {
    const intent = { move: STILL, held: new Set(), pressed: new Set() };
    /** @type {{cast?: Point, other?: Point}} */
    const aims = {};
    const hold = (/** @type {Finger} */ finger, /** @type {string} */ action) => {
      if (!finger.acted) intent.pressed.add(action);
      if (!finger.lifted) intent.held.add(action);
      finger.acted = true;
    };
    const wasCasting = this.#castingMs > 0;
    this.#castingMs -= elapsedMs;
    for (const [id, finger] of this.#fingers) {
      const { touch: kind, action = "strike", reach, windupMs } = finger.control.dataset;
      const { heading, push } = pushOf(finger);
      if (kind === "stick" && push)
        intent.move = along(STILL, heading, Math.min(1, push / FULL_SPEED));
      if (kind === "world") aims.other = aimAt(finger.at);
      if (kind === "swing" && push) aims.other = along(STILL, heading, NEAR_UNITS);
      if (kind === "cast" && push) aims.cast = along(STILL, heading, Number(reach) * push);
      // Dragged out and back again, a cast is called off.
      if (kind === "cast" && finger.lifted && (push || !finger.dragged)) {
        aims.cast ??= along(STILL, this.#facing, Number(reach) * TAPPED_REACH);
        intent.pressed.add(action);
        this.#castingMs = Number(windupMs);
      }
      const swings =
        kind === "swing" && (finger.dragged || finger.lifted || finger.downMs > DRAG_WAIT_MS);
      if (swings || kind === "button" || (kind === "world" && !building)) hold(finger, action);
      finger.downMs += elapsedMs;
      if (finger.lifted) this.#forget(id);
    }
    const ahead = intent.move === STILL ? this.#facing : unit(intent.move.x, intent.move.y);
    const resting = building ? this.#aim : along(STILL, ahead, NEAR_UNITS);
    this.#aim = aims.cast ?? (wasCasting ? this.#aim : (aims.other ?? resting));
    return { ...intent, aim: this.#aim };
  }

  get #facing() {
    return unit(this.#aim.x, this.#aim.y);
  }

  /** @param {HTMLElement} control @param {PointerEvent} event */
  #begin(control, { pointerId, clientX: x, clientY: y }) {
    const flags = { dragged: false, acted: false, lifted: false };
    const finger = { control, from: { x, y }, at: { x, y }, downMs: 0, ...flags };
    this.#fingers.set(pointerId, finger);
    show(finger);
  }

  /** @param {PointerEvent} event */
  #follow({ pointerId, clientX: x, clientY: y }, lifted = false) {
    const finger = this.#fingers.get(pointerId);
    if (!finger) return;
    Object.assign(finger, { at: { x, y }, lifted });
    const { heading, push } = pushOf(finger);
    finger.dragged ||= push > 0;
    // A stick trails its finger, so that turning back never takes a long way round.
    if (push === 1 && finger.control.dataset.touch === "stick")
      finger.from = along(finger.at, heading, -THROW_PIXELS);
    show(finger);
  }

  /** @param {number} id */
  #forget(id) {
    this.#fingers.get(id)?.control.classList.remove("held", "aiming");
    this.#fingers.delete(id);
  }
}

/** @param {Event} event @returns {HTMLElement | null} */
const controlOf = ({ target }) => /** @type {Element} */ (target).closest("[data-touch]");

/** `push` runs from 0, within the dead zone, to 1. @param {Finger} finger */
function pushOf({ from, at }) {
  const share = Math.min(1, distance(from, at) / THROW_PIXELS);
  return { heading: unit(at.x - from.x, at.y - from.y), push: share < DEAD_ZONE ? 0 : share };
}

/** @param {Finger} finger */
function show(finger) {
  const { control, from } = finger;
  if (control.dataset.touch === "world") return;
  const { heading, push } = pushOf(finger);
  const home = middleOf(control);
  const looks = {
    "--dx": heading.x * push,
    "--dy": heading.y * push,
    "--from": `${from.x - home.x}px ${from.y - home.y}px`,
  };
  for (const [name, value] of Object.entries(looks)) control.style.setProperty(name, String(value));
  control.classList.add("held");
  control.classList.toggle("aiming", push > 0);
}
