// A websocket that can imitate a slow network (`?rtt=180&jitter=30`).

/** @typedef {{rttMs: number, jitterMs: number}} Lag */

/** One direction of a slow link. Like TCP, it delays and never reorders. */
class DelayLine {
  /** @type {{dueMs: number, deliver: () => void}[]} */
  #queue = [];
  #lag;

  /** @param {Lag} lag */
  constructor(lag) {
    this.#lag = lag;
  }

  /** @param {() => void} deliver */
  carry(deliver) {
    const delayMs = this.#lag.rttMs / 2 + (Math.random() * 2 - 1) * this.#lag.jitterMs;
    this.#queue.push({ dueMs: performance.now() + delayMs, deliver });
    if (delayMs > 0) setTimeout(() => this.#drain(), delayMs + 1);
    this.#drain(); // also keeps the queue short in a hidden tab, whose timers are throttled
  }

  #drain() {
    while (this.#queue[0]?.dueMs <= performance.now()) this.#queue.shift()?.deliver();
  }
}

export class Link {
  #socket;
  #up;
  #abandoned = false;

  /**
   * @param {URL} url
   * @param {Lag} lag
   * @param {{opened: () => void, received: (bytes: Uint8Array) => void,
   *   closed: (code: number, reason: string) => void}} listener
   */
  constructor(url, lag, listener) {
    const down = new DelayLine(lag);
    /** @param {() => void} deliver */
    const arrive = (deliver) => down.carry(() => this.#abandoned || deliver());
    this.#up = new DelayLine(lag);
    this.#socket = new WebSocket(url);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => arrive(listener.opened);
    this.#socket.onmessage = ({ data }) => arrive(() => listener.received(new Uint8Array(data)));
    this.#socket.onclose = ({ code, reason }) => arrive(() => listener.closed(code, reason));
  }

  /** Bytes that the network has not taken yet. */
  get backlog() {
    return this.#socket.bufferedAmount;
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  send(bytes) {
    this.#up.carry(() => this.#socket.readyState === WebSocket.OPEN && this.#socket.send(bytes));
  }

  /** Close, and tell the listener nothing more. */
  abandon() {
    this.#abandoned = true;
    this.#socket.close();
  }
}
