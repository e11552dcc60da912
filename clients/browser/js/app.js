// The page: the title screen, then a connection, and a session and HUD each time it is welcomed.

import { Sound } from "./audio/sound.js";
import { Bindings } from "./input/bindings.js";
import { Controls } from "./input/controls.js";
import { MOVED } from "./net/boarding.js";
import { Connection } from "./net/connection.js";
import { Identity } from "./net/identity.js";
import { composeScene } from "./play/compose.js";
import { Session } from "./play/session.js";
import { Renderer } from "./render/renderer.js";
import { Chat } from "./ui/chat.js";
import { el } from "./ui/dom.js";
import { FeedbackPage } from "./ui/feedback.js";
import { Hud } from "./ui/hud.js";
import { Preferences } from "./ui/preferences.js";
import { Title } from "./ui/title.js";
import { Viewport } from "./ui/viewport.js";

const MAX_DRAWN_STEP_S = 0.1;
const MAX_LAG_MS = 2000;

export class App {
  bindings = new Bindings();
  preferences = new Preferences();
  viewport = new Viewport();
  /** What the newest connection joins with. @type {import("./net/connection.js").Ticket} */
  ticket = { key: "", name: "", joinCode: "" };
  /** The network figures. Like the chat, they outlive a reconnection. */
  overlay = el("pre#debug.panel", { hidden: "" }, "Measuring…");
  /** @type {Connection | null} */
  connection = null;
  /** The newest session. It stays on screen, frozen, while the connection is down. @type {{session: Session, hud: Hud} | null} */
  game = null;
  /** What kind of world it is, by the newest snapshot. @type {{profile?: string, sandbox?: boolean}} */
  world = {};
  /** What was last drawn; null on the title screen. @type {import("./render/scene.js").Scene | null} */
  scene = null;

  #canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("world"));
  #hudRoot = /** @type {HTMLElement} */ (document.getElementById("game"));
  #sound = new Sound();
  #lastFrameMs = 0;
  #codec;
  #lag;
  #title;

  /**
   * @param {import("./net/codec.js").Codec} codec @param {URLSearchParams} options
   * @param {App["ticket"] | null} earlier What this tab was playing with, if it did not mean to stop.
   */
  constructor(codec, options, earlier) {
    const milliseconds = (/** @type {string} */ name) =>
      Math.max(0, Math.min(MAX_LAG_MS, Number(options.get(name)) || 0));
    this.#codec = codec;
    this.#lag = { rttMs: milliseconds("rtt"), jitterMs: milliseconds("jitter") };
    this.identity = new Identity(options.get("player") ?? "1");
    this.renderer = new Renderer(this.#canvas);
    this.feedback = new FeedbackPage(this, codec);
    this.chat = new Chat(codec.client_records.textLimit("Say"));
    this.#hudRoot.append(this.chat.element, this.overlay);
    this.controls = new Controls(this.#canvas, this.bindings, {
      openMenu: () =>
        !this.scene
          ? this.#title.element
          : this.game?.hud.menu.page
            ? this.game.hud.menu.element
            : null,
      page: () => this.game?.hud.menu.page ?? null,
      rebinder: () => this.game?.hud.menu.rebinder ?? null,
      building: () => Boolean(this.game?.session.builder.active),
      command: (action) => this.scene && this.game?.hud.command(action),
    });
    this.#title = new Title(
      this.identity,
      codec.schema.close_words[codec.enums.Close.UNKNOWN_JOIN_CODE],
      (ticket, joinCode) => this.#join(ticket, joinCode),
      () => this.leave(),
    );
    // A finger counts as a gesture only when it comes up.
    for (const gesture of ["keydown", "pointerdown", "touchend"])
      addEventListener(gesture, () => this.#sound.unlock());
    document.addEventListener(
      "visibilitychange",
      () => document.hidden && this.#sound.setVolume(0),
    );
    addEventListener("hashchange", () => location.reload()); // another invite link was opened
    if (earlier && location.hash === `#${earlier.joinCode}`) this.#title.resume(earlier);
    else this.#title.followLink(options.get("name"));
  }

  /** A hidden tab draws nothing, so its cues would only pile up. @param {import("./render/scene.js").Cue} cue */
  cue(cue) {
    if (document.hidden) return;
    this.renderer.cue(cue);
    this.#sound.cue(cue, this.scene);
  }

  leave() {
    this.connection?.end();
  }

  /** @param {number} nowMs */
  frame(nowMs) {
    const beganMs = performance.now();
    const elapsedMs = Math.max(1, nowMs - this.#lastFrameMs);
    const stepS = Math.min(MAX_DRAWN_STEP_S, elapsedMs / 1000);
    const { reducedMotion, volume } = this.preferences.now;
    this.#lastFrameMs = nowMs;
    const intent = this.controls.read((pixel) => this.#aimAt(pixel), elapsedMs);
    this.viewport.update(this.bindings.device === "touch");
    const playing = this.game?.session.joined ? this.game : null;
    if (playing) {
      const online = this.connection?.state === "open";
      if (online) playing.session.advance(intent, nowMs, elapsedMs);
      const aiming = online && playing.session.alive && !playing.hud.menu.page;
      this.#show(composeScene(playing.session, nowMs, { aiming, reducedMotion }));
    }
    if (this.scene) this.renderer.draw(this.scene, stepS);
    else this.renderer.drawTitle(stepS, reducedMotion);
    if (this.scene) playing?.hud.update(this.scene, nowMs);
    document.body.classList.toggle("reduced-motion", reducedMotion);
    this.#sound.setVolume(volume);
    this.#sound.update(this.scene);
    playing?.hud.meters.frameDone(beganMs);
  }

  /** @param {import("./rules/geometry.js").Point} pixel */
  #aimAt(pixel) {
    const reticle = this.renderer.toWorld(pixel.x, pixel.y);
    const from = this.scene?.focus ?? reticle;
    return { x: reticle.x - from.x, y: reticle.y - from.y };
  }

  /** @param {App["scene"]} scene Null for the title screen. */
  #show(scene) {
    this.scene = scene;
    this.#title.show(!scene);
    this.#hudRoot.toggleAttribute("hidden", !scene);
    this.#canvas.classList.toggle("aiming", Boolean(scene?.aim));
  }

  /** @param {Promise<App["ticket"] | null>} ticket @param {string} joinCode */
  #join(ticket, joinCode) {
    this.leave();
    ticket.then((it) => it && this.connection === connection && (this.ticket = it));
    this.#title.say("Joining…");
    /** @type {import("./net/connection.js").Listener} */
    const listener = {
      welcomed: (welcome, content, snapshot) =>
        this.#begin(connection, { welcome, content, snapshot, nowMs: performance.now() }),
      received: (record) => {
        if (record.type === "Announcement") this.chat.announce(record.text);
        this.feedback.hear(record);
        this.game?.hud.meters.hear(record);
        this.game?.session.receive(record, performance.now());
      },
      changed: () => {
        const { state, words } = connection;
        this.feedback.connectionChanged(state);
        // An end with no words may be the title's own doing, as it asks a question.
        if (words || state !== "ended")
          this.#title.say(state === "waiting" ? `${words} Still trying…` : words);
        if (state === "ended") this.#end();
      },
    };
    const connection = new Connection(this.#codec, ticket, this.#lag, listener, joinCode);
    this.connection = connection;
  }

  #end() {
    this.game?.hud.elements.forEach((element) => element.remove());
    this.chat.clear();
    this.#show((this.game = null));
  }

  /** @param {Connection} connection @param {ConstructorParameters<typeof Session>[2]} opening */
  #begin(connection, opening) {
    // Asking for a body now would make an empty namesake.
    if (this.game && this.game.session.mirror.player !== opening.welcome.player)
      return connection.end(MOVED);
    this.world = { profile: opening.snapshot.profile, sandbox: opening.snapshot.sandbox };
    const session = new Session(this.#codec, connection, opening, {
      cue: (cue) => this.cue(cue),
      tell: (event, before) => hud.observe(event, before),
    });
    /** @type {Hud} */
    const hud = new Hud(this, connection, session);
    const earlier = this.game?.hud;
    const focused = /** @type {HTMLElement} */ (document.activeElement).dataset.key;
    this.game = { session, hud };
    // The chat is left where it is: taking it out of the page would take the keys from it.
    earlier?.elements.forEach((element) => element.remove());
    this.#hudRoot.prepend(...hud.elements);
    if (earlier) hud.menu.resume(earlier.menu, focused);
    this.chat.resend();
    if (!earlier) this.identity.played(this.ticket);
    if (!earlier && this.#title.about?.motd) this.chat.announce(this.#title.about.motd);
    history.replaceState(null, "", `#${this.ticket.joinCode}`);
  }
}
