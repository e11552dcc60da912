// Playing, for the life of one connection: the mirror, and all that is predicted on top of it.
// It reads no clock and touches no DOM. A reconnection starts a new one.

import { Mirror } from "../mirror/mirror.js";
import { Playback } from "../mirror/playback.js";
import { TideWatch } from "../mirror/tides.js";
import { OwnBody, STILL } from "./body.js";
import { Builder } from "./builder.js";
import { cueFor } from "./cues.js";
import { Departure } from "./departure.js";
import { along, distance, unit } from "../rules/geometry.js";
import { Melee } from "./melee.js";
import { FullBagWatch } from "./pickups.js";
import { Plight } from "./plight.js";
import { Rescue } from "./rescue.js";
import { Shrine } from "./shrine.js";
import { SOCKETS, Sparks } from "./sparks.js";
import { revivablePlayer, strikeReferent, usableStructure } from "./targets.js";

/**
 * @typedef {import("../net/codec.js").Message} Message
 * @typedef {import("../rules/geometry.js").Point} Point
 * @typedef {{move: Point, aim: Point, held: Set<string>, pressed: Set<string>}} Intent
 *   `aim` runs from the body to the reticle.
 * @typedef {Pick<import("../net/connection.js").Connection, "submit" | "hostKnows" | "offer" | "rttMs">} Uplink
 */

/** Rejections that come of timing alone, which words would only clutter. */
const UNSPOKEN = [
  "OnCooldown",
  "WindingUp",
  "Revoked",
  "NothingToCancel",
  "NodeSpent",
  "NotDowned",
  "AlreadyReviving",
];
const MIN_AIM_CHANGE = 0.05;

export class Session {
  /** Whether the host has given this player a body. */
  joined = false;
  aim = { x: 1, y: 0 };
  /** What a strike would act on. @type {import("./targets.js").Referent | null} */
  referent = null;
  /** What "use" would act on: a downed friend first. @type {Message | null} */
  revivable = null;
  /** @type {ReturnType<typeof usableStructure>} */
  usable = null;

  /** @type {Map<number, {command: Message, answered?: (accepted: boolean) => void}>} */
  #awaited = new Map();
  #rescue = new Rescue(this);
  #fullBag = new FullBagWatch(this);
  #snapCount = 0;
  #posed = { at: STILL, aim: STILL, snapCount: -1 };
  #receivedMs = 0;

  /**
   * @param {import("../net/codec.js").Codec} codec
   * @param {Uplink} connection
   * @param {{welcome: Message, content: any, snapshot: any, nowMs: number}} opening
   * @param {{cue: (cue: any) => void, tell: (event: Message, before?: Message) => void}} audience
   *   `tell` gets what the mirror observes once joined, and "Refused" and "Used" events.
   */
  constructor(codec, connection, { welcome, content, snapshot, nowMs }, audience) {
    this.codec = codec;
    this.connection = connection;
    this.cue = audience.cue;
    this.tell = audience.tell;
    this.mirror = new Mirror(codec, welcome, content, snapshot, (event, before) =>
      this.#observe(event, before),
    );
    this.playback = new Playback(this.mirror);
    this.tides = new TideWatch(content, snapshot, nowMs);
    this.body = new OwnBody(this.mirror.ground, content, this.mirror.timeline.tickMs);
    this.melee = new Melee(this);
    this.sparks = new Sparks(this);
    this.shrine = new Shrine(this);
    this.builder = new Builder(this);
    this.plight = new Plight(this);
    this.departure = new Departure(this);
    this.submit({ type: "SessionReady", player: welcome.player });
  }

  /** @returns {number} */
  get bodyId() {
    return this.mirror.own("PlayerRow")?.body ?? 0;
  }

  get alive() {
    return this.joined && this.mirror.own("VitalsRow")?.life === this.mirror.enums.Life.ALIVE;
  }

  get frame() {
    return this.mirror.definition("frames", this.mirror.own("PlayerRow")?.frame);
  }

  get facing() {
    return unit(this.aim.x, this.aim.y);
  }

  get reticle() {
    return along(this.body.shown, this.aim, 1);
  }

  /** A duration as the host rounds it. @param {number} seconds */
  wholeTicksMs(seconds) {
    const { tickMs } = this.mirror.timeline;
    return Math.round(seconds * this.mirror.content.netcode.tick_rate) * tickMs;
  }

  /** @param {Message} command @param {(accepted: boolean) => void} [answered] */
  submit(command, answered) {
    const clientSeq = this.connection.submit(command);
    if (!clientSeq) {
      answered?.(false);
      this.tell({ type: "Refused", words: "This host is too old for that." });
    } else this.#awaited.set(clientSeq, { command, answered });
  }

  /** @param {string} reason A member of the Reason enum. */
  refuse(reason) {
    this.tell({ type: "Refused", words: this.codec.reasonWords(reason) });
  }

  /** @param {Message} cue */
  cueSelf(cue) {
    this.cue({ ...cue, body: this.bodyId });
  }

  /** @param {Message} record @param {number} nowMs */
  receive(record, nowMs) {
    this.#receivedMs = nowMs;
    this.mirror.apply(record, nowMs);
  }

  /** One frame. @param {Intent} intent @param {number} nowMs @param {number} elapsedMs */
  advance(intent, nowMs, elapsedMs) {
    this.playback.advance(nowMs, elapsedMs);
    if (intent.aim.x || intent.aim.y) this.aim = intent.aim;
    const able = this.alive && !this.mirror.charting;
    this.shrine.advance();
    if (able) this.#act(intent, nowMs, elapsedMs);
    else this.referent = this.revivable = this.usable = null;
    if (!able || !this.builder.active) this.builder.rest();
    if (this.joined && intent.pressed.has("mark"))
      this.submit({ type: "MarkMap", ...this.reticle });
    this.#rescue.hold(intent.held.has("use") ? (this.revivable?.player ?? null) : null);
    this.plight.advance(intent, elapsedMs);
    this.departure.advance();
    this.#fullBag.advance();
    this.melee.advance(nowMs);
    this.sparks.advance(nowMs);
    if (able && this.body.advance(elapsedMs, intent.move, this.frame)) this.#pose();
  }

  /** @param {Intent} intent @param {number} nowMs @param {number} elapsedMs */
  #act({ move, held, pressed }, nowMs, elapsedMs) {
    const { mirror, body, reticle } = this;
    this.referent = null;
    if (this.builder.active) {
      this.builder.advance(pressed.has("strike"), held.has("strike"), elapsedMs);
    } else {
      this.referent = strikeReferent(mirror, body.at, reticle);
      if (pressed.has("strike") || held.has("strike"))
        this.melee.strike(nowMs, pressed.has("strike"));
    }
    if (pressed.has("dash")) this.melee.dash(move, nowMs);
    for (const socket of SOCKETS)
      if (pressed.has(`spark${socket + 1}`)) this.sparks.press(socket, nowMs);
    this.revivable = revivablePlayer(mirror, body.at);
    this.usable = this.revivable
      ? null
      : (this.shrine.usable ?? usableStructure(mirror, body.at, reticle));
    if (this.usable && pressed.has("use")) {
      const { row, definition } = this.usable;
      if (definition.kind === "door")
        this.submit({ type: "UseDoor", instance: row.instance, open: !row.open });
      else this.tell({ type: "Used", kind: definition.kind, instance: row.instance });
    }
  }

  #pose() {
    const [{ at }, aim, snapCount, last] = [this.body, this.aim, this.#snapCount, this.#posed];
    const moved = distance(at, last.at) >= this.mirror.content.netcode.position_threshold;
    if (!moved && distance(aim, last.aim) < MIN_AIM_CHANGE && snapCount === last.snapCount) return;
    const pose = {
      type: "Pose",
      ...at,
      aim_x: aim.x,
      aim_y: aim.y,
      snap_count: snapCount % 256,
      flags: 0,
    };
    if (this.connection.offer(pose)) this.#posed = { at, aim, snapCount };
  }

  /** @param {Message} event @param {Message} [before] */
  #observe(event, before) {
    if (event.type === "Transform") return;
    this.shrine.observe(event);
    if (event.type === "TideSkipped") this.tides.skip(event.activation_t);
    if (event.type === "Clock") {
      this.tides.sync(event.t, this.#receivedMs);
      this.departure.readTide(this.#receivedMs);
    }
    if (event.type === "CommandAccepted" || event.type === "CommandRejected")
      return this.#answer(event);
    if (event.player === this.mirror.player) this.#befall(event);
    if (!this.joined) return; // the baseline is not news
    const ownSpark = event.type === "SparkFired" && event.owner === this.mirror.slot;
    const cue =
      ownSpark && this.sparks.confirm(event, this.#receivedMs)
        ? null
        : cueFor(this.mirror, event, before);
    this.melee.hear(event);
    if (cue) this.cue(this.melee.watch(cue, this.#receivedMs));
    this.tell(event, before);
  }

  /** @param {any} event One about this player. */
  #befall(event) {
    if (event.type === "PlayerJoined") this.joined = true;
    if (event.type === "PlayerSnapped") this.#snapCount++;
    if (event.type === "PlayerJoined" || event.type === "PlayerSnapped") this.body.place(event);
    if (event.type === "DamageAbsorbed") this.body.push({ x: event.push_x, y: event.push_y });
    if (event.type === "PlayerDowned") {
      // The host ignores poses from here on, so friends will look for the body where it has it.
      this.body.place(
        /** @type {any} */ (this.mirror.rows.Transform.get(this.bodyId)) ?? this.body.at,
      );
    }
  }

  /** @param {Message} answer */
  #answer({ type, client_seq, reason }) {
    const accepted = type === "CommandAccepted";
    const { command, answered } = this.#awaited.get(client_seq) ?? {};
    answered?.(accepted);
    this.#awaited.delete(client_seq);
    if (accepted || UNSPOKEN.some((name) => this.codec.enums.Reason[name] === reason)) return;
    // The host has one reason for a lack in the bag and a lack in a chest.
    const isTaken = command?.to_chest === false && reason === this.codec.enums.Reason.MissingItems;
    const words = isTaken ? "That is no longer in the chest." : this.codec.refusalWords(reason);
    this.tell({ type: "Refused", words });
  }
}
