// Choosing a frame, and a Spark for each socket.

import { NOTHING } from "../mirror/mirror.js";
import { isUnlocked, lensesSet } from "../play/lenses.js";
import { foldedLook } from "../play/mutations.js";
import { SOCKETS } from "../play/sparks.js";
import { paintFrame, paintSpark } from "../render/painters.js";
import { button, el, icon, keycap } from "./dom.js";
import { entry } from "./parts.js";

export class LoadoutPage {
  title = "Sparks";
  /** The socket that is being filled. */
  chosen = 0;
  #session;
  #bindings;

  /** @param {import("../play/session.js").Session} session @param {import("../input/bindings.js").Bindings} bindings */
  constructor(session, bindings) {
    this.#session = session;
    this.#bindings = bindings;
  }

  model() {
    const { mirror, body, sparks, frame } = this.#session;
    const sockets = SOCKETS.map((socket) => sparks.loaded(socket));
    return {
      sockets,
      damage: mirror.own("SparkDamageRow")?.sockets,
      socket: this.chosen,
      frame: mirror.own("PlayerRow")?.frame,
      rearranged: sockets.some(
        (loaded, socket) => loaded?.spark !== mirror.content.sparks[frame?.sparks[socket]],
      ),
      lenses: lensesSet(mirror),
      atHome: mirror.ground.isHome(body.at),
    };
  }

  /** @param {ReturnType<LoadoutPage["model"]>} model */
  render({ sockets, damage, socket, frame, rearranged, atHome }) {
    const { index } = this.#session.mirror.content;
    const fit = (/** @type {number} */ spark) => () =>
      this.#session.submit({ type: "SocketSpark", socket, spark });
    const sparks = [...index.sparks.keys()].map((number) => {
      const spark = this.#session.mirror.definition("sparks", number);
      const choice = {
        key: `spark ${number}`,
        picture: icon(paintSpark, spark),
        title: spark.title,
        note: spark.description,
      };
      return entry({ ...choice, chosen: sockets[socket]?.spark === spark }, fit(number));
    });
    return [
      el(
        "div.column.tight",
        {},
        !atHome && el("p.problem", {}, this.#session.codec.reasonWords("NotAtHome")),
        el("h3", {}, "Frame: each brings its own Sparks"),
        [...index.frames.keys()].map((number) =>
          this.#frameEntry(number, number === frame, rearranged),
        ),
        el("h3", {}, "Sockets"),
        sockets.map((loaded, number) => this.#socketEntry(loaded, number, damage?.[number].total)),
      ),
      el(
        "div.column.tight",
        {},
        el("h3", {}, `Spark for socket ${socket + 1}`),
        sparks,
        button("Leave it empty", fit(NOTHING)),
      ),
    ];
  }

  /** @param {number} frame @param {boolean} chosen @param {boolean} rearranged Whether the sockets differ from the frame's own. */
  #frameEntry(frame, chosen, rearranged) {
    const { mirror } = this.#session;
    const look = mirror.definition("frames", frame);
    const choice = {
      key: `frame ${frame}`,
      picture: icon(paintFrame, look, mirror.slot),
      title: `${look.title} · ${look.hp} health`,
    };
    if (!chosen && !isUnlocked(mirror, look)) {
      const note = `Opened by the lighthouse's ${mirror.content.lighthouse.lenses[look.lenses - 1].title}.`;
      return entry({ ...choice, note, chosen, look: "unaffordable" }, () =>
        this.#session.refuse("NeedsLens"),
      );
    }
    const choose = () => chosen || this.#session.submit({ type: "ChooseFrame", frame });
    const hold = rearranged && !chosen;
    const note = hold ? `Hold to change. ${look.description}` : look.description;
    return entry({ ...choice, note, chosen, hold, look: "tall" }, choose);
  }

  /** @param {ReturnType<LoadoutPage["model"]>["sockets"][number]} loaded @param {number} socket @param {number} [total] */
  #socketEntry(loaded, socket, total) {
    const { mirror } = this.#session;
    const { forks } = foldedLook(mirror, mirror.player, socket);
    const title = [
      keycap(this.#bindings.label(`spark${socket + 1}`)),
      ` ${loaded?.spark.title ?? "Empty"}`,
      ...(loaded?.mutations ?? []).map((mutation) => ` + ${mutation.title}`),
    ];
    const lasting = loaded?.spark.period_s ? ` over ${loaded.spark.duration_s}\u00a0s` : "";
    const shots = forks > 1 ? `${forks} × ` : "";
    const damage = total ? `${shots}${+total.toFixed(1)} damage${lasting}, ` : "";
    const note = loaded ? `${damage}${+(loaded.cooldownMs / 1000).toFixed(1)}\u00a0s cooldown` : "";
    const picture = loaded && icon(paintSpark, loaded.spark, loaded.mutations);
    return entry(
      { key: `socket ${socket}`, picture, title, note, chosen: socket === this.chosen },
      () => (this.chosen = socket),
    );
  }
}
