// A seat in a world, kept across lost links and host restarts.
//
//   connecting -> open -> waiting -> connecting ...    after a close that is worth retrying
//              \-> ended                               after any other, or on leaving

import { readContent } from "../content/read.js";
import { recall, remember } from "../storage.js";
import { clipped, toHex, toUtf8 } from "./codec.js";
import { routingHint } from "./hint.js";
import { Link } from "./link.js";

/**
 * @typedef {import("./codec.js").Message} Message
 * @typedef {{key: string, name: string, joinCode: string}} Ticket
 * @typedef {object} Listener
 * @property {(welcome: Message, content: any, snapshot: any) => void} welcomed
 * @property {(record: Message) => void} received Also land layouts, as type "LandLayout".
 * @property {() => void} changed The state, or the words that explain it.
 */

/** Until the host's own numbers arrive, in the content document. */
const FIRST_TUNING = { watchdog_s: 10, reconnect_min_s: 0.5, reconnect_max_s: 5 };
const MAX_BACKLOG_BYTES = 4096;
const LOST_WORDS = "The host is not answering.";

export class Connection {
  /** @type {"connecting" | "open" | "waiting" | "ended"} */
  state = "connecting";
  /** Why it is not open, for a person to read. */
  words = "";
  /** The host's own words for ending the last connection in mid-game, worth showing after it. */
  interruption = "";
  rttMs = 0;
  totals = { bytesUp: 0, bytesDown: 0, drops: 0 };

  #codec;
  #ticket;
  #hint;
  #lag;
  #listener;
  /** @type {Link | null} */
  #link = null;
  /** @type {Message} */
  #welcome = {};
  /** @type {any} */
  #content = null;
  #dataHash = 0;
  /** @type {Map<number, Uint8Array[]>} */
  #chunks = new Map();
  /** @type {Message[]} */
  #outbox = [];
  #clientSeq = 0;
  #failures = 0;
  #silentS = 0;
  #retryTimer = 0;
  #secondTimer = setInterval(() => this.#eachSecond(), 1000);

  /**
   * @param {import("./codec.js").Codec} codec
   * @param {Ticket | Promise<Ticket | null>} ticket The socket opens meanwhile. Null calls it off.
   * @param {import("./link.js").Lag} lag
   * @param {Listener} listener
   * @param {string} joinCode As typed, since the ticket comes too late for the socket's address.
   */
  constructor(codec, ticket, lag, listener, joinCode = "") {
    this.#hint = routingHint(joinCode);
    this.#codec = codec;
    this.#ticket = ticket;
    this.#lag = lag;
    this.#listener = listener;
    // It is most of what a second visit would download. The host says if it is out of date.
    const kept = recall("content", { body: null, hash: 0 });
    if (kept.body) [this.#content, this.#dataHash] = [readContent(kept.body), kept.hash];
    this.#connect();
    Promise.resolve(ticket).then((it) => it || this.state === "ended" || this.end());
  }

  /**
   * Whether this host takes a command or record. One that it does not is never sent, since an
   * unknown record would close the connection.
   * @param {string} type
   */
  hostKnows(type) {
    const layout = this.#codec.commands.byName[type] ?? this.#codec.client_records.byName[type];
    return Boolean(layout && (!layout.feature || this.#content?.features.includes(layout.feature)));
  }

  /** Records sent in one turn of the event loop share a message. @param {Message} record */
  send(record) {
    if (this.state === "open" && this.hostKnows(record.type)) this.#post(record);
  }

  /** @param {Message} command @returns {number} Its `client_seq`, or 0 if the host lacks it. */
  submit(command) {
    if (!this.hostKnows(command.type)) return 0;
    const client_seq = ++this.#clientSeq;
    this.send({ type: "Submit", client_seq, ...this.#codec.commands.encode(command) });
    return client_seq;
  }

  /** Poses replace one another, so a clogged link is spared them. @param {Message} pose */
  offer(pose) {
    const clogged = (this.#link?.backlog ?? 0) > MAX_BACKLOG_BYTES;
    if (clogged) this.totals.drops++;
    else this.send(pose);
    return !clogged;
  }

  /** The device was asleep or offline. A link that died meanwhile is not waited for at length. */
  wake() {
    this.#failures = 0;
    if (this.state === "waiting") {
      clearTimeout(this.#retryTimer);
      this.#connect();
    } else if (this.state === "open") {
      this.#silentS = this.#tuning.watchdog_s - this.#content.netcode.seat_probe_s;
      this.#ping();
    }
  }

  end(words = "") {
    clearInterval(this.#secondTimer);
    clearTimeout(this.#retryTimer);
    this.#hangUp("ended", words);
  }

  get #tuning() {
    return this.#content?.client ?? FIRST_TUNING;
  }

  #connect() {
    const url = new URL(`ws?hint=${this.#hint}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.state = "connecting";
    this.#silentS = 0;
    this.#chunks.clear();
    this.#link = new Link(url, this.#lag, {
      opened: () => this.#sayHello(),
      received: (bytes) => this.#receive(bytes),
      closed: (code, reason) => this.#closed(code, reason),
    });
  }

  async #sayHello() {
    const link = this.#link;
    const ticket = await this.#ticket;
    if (!ticket || link !== this.#link) return;
    const { key, name, joinCode } = ticket;
    this.#post({
      type: "Hello",
      protocol: this.#codec.schema.protocol,
      key,
      join_code: toHex(toUtf8(joinCode)),
      data_hash: this.#dataHash,
      name: clipped(name, this.#codec.client_records.textLimit("Hello")),
    });
  }

  /** @param {Message} record */
  #post(record) {
    if (this.#outbox.push(record) > 1) return;
    queueMicrotask(() => {
      const bytes = this.#codec.client_records.encodeFrames(this.#outbox.splice(0));
      this.totals.bytesUp += bytes.length;
      this.#link?.send(bytes);
    });
  }

  /** @param {Uint8Array} bytes */
  #receive(bytes) {
    this.#silentS = 0;
    this.totals.bytesDown += bytes.length;
    for (const record of this.#codec.host_records.decodeFrames(bytes)) {
      if (record.type === "Welcome") this.#welcome = record;
      else if (record.type === "Chunk") this.#assemble(record);
      else if (record.type === "Pong") this.#measure(record.token);
      else this.#listener.received(record);
    }
  }

  /** @param {Message} chunk */
  #assemble({ document: kind, index, count, data }) {
    const pieces = this.#chunks.get(kind) ?? [];
    this.#chunks.set(kind, pieces);
    pieces.push(data);
    if (index + 1 < count) return;
    this.#chunks.delete(kind);
    const decoder = new TextDecoder();
    const body = JSON.parse(
      pieces.map((piece) => decoder.decode(piece, { stream: true })).join(""),
    );
    const { CONTENT, SNAPSHOT, LAND_LAYOUT } = this.#codec.enums.DocumentKind;
    if (kind === CONTENT) {
      [this.#content, this.#dataHash] = [readContent(body), this.#welcome.data_hash];
      remember("content", { body, hash: this.#dataHash });
    }
    if (kind === LAND_LAYOUT) this.#listener.received({ type: "LandLayout", layout: body });
    if (kind === SNAPSHOT) {
      [this.state, this.words] = ["open", ""];
      this.#failures = this.#clientSeq = 0;
      this.#listener.welcomed(this.#welcome, this.#content, body);
      this.interruption = "";
      this.#listener.changed();
      this.#ping();
    }
  }

  #ping() {
    this.send({ type: "Ping", token: Math.round(performance.now()) >>> 0 });
  }

  /** @param {number} sentMs */
  #measure(sentMs) {
    const sampleMs = (Math.round(performance.now()) - sentMs) >>> 0;
    this.rttMs = this.rttMs ? this.rttMs + (sampleMs - this.rttMs) / 4 : sampleMs;
  }

  // The watchdog counts its own beats, not the clock's, so waking from sleep does not trip it.
  #eachSecond() {
    if (!document.hidden) this.#ping();
    if (this.#link && ++this.#silentS > this.#tuning.watchdog_s) this.#retry(LOST_WORDS);
  }

  /** @param {number} code @param {string} reason */
  #closed(code, reason) {
    const { close_words, retried_closes, enums } = this.#codec.schema;
    // That one code has several causes, such as a full host or a rollback.
    const words = (code === enums.Close.HOST_STOPPING && reason) || close_words[code];
    if (this.state === "open" && words !== close_words[code]) this.interruption = words;
    if (code === enums.Close.CONFIG_VERSION && this.#dataHash) {
      this.#dataHash = 0;
      this.#link?.abandon();
      this.#connect();
    } else if (words && !retried_closes.includes(code)) this.end(words);
    else this.#retry(words ?? LOST_WORDS);
  }

  /** @param {string} words */
  #retry(words) {
    const { reconnect_min_s, reconnect_max_s } = this.#tuning;
    const waitS = Math.min(reconnect_max_s, reconnect_min_s * 2 ** this.#failures++);
    const spread = 1 - Math.random() / 4; // so that a restarted host is not met by everyone at once
    this.#retryTimer = setTimeout(() => this.#connectIfHostAnswers(), waitS * spread * 1000);
    this.#hangUp("waiting", words);
  }

  // Firefox delays a websocket for longer after each one that fails, up to a minute. So a plain
  // request finds out whether the host is back.
  async #connectIfHostAnswers() {
    const timer = this.#retryTimer;
    const signal = AbortSignal.timeout(this.#tuning.watchdog_s * 1000);
    const answer = await fetch("favicon.svg", { cache: "no-store", signal }).catch(() => null);
    if (this.state !== "waiting" || timer !== this.#retryTimer) return;
    if (answer?.ok) this.#connect();
    else this.#retry(LOST_WORDS);
  }

  /** @param {"waiting" | "ended"} state @param {string} words */
  #hangUp(state, words) {
    this.#link?.abandon();
    this.#link = null;
    [this.state, this.words] = [state, words];
    this.#listener.changed();
  }
}
