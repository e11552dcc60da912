// The playtest form. The app keeps it, so that what was typed outlives a reconnection.

import { button, el } from "./dom.js";

const QUESTIONS = {
  responsive: "Did it feel responsive?",
  others_stuttered: "Did other players stutter?",
  fun: "Was it fun?",
};
const WORDS = {
  unsent: "Your name and answers go to the log of whoever hosts this world.",
  sending: "Sending…",
  taken: "Thank you. Your answers have reached the host.",
  failed: "That did not reach the host. Send it again in a moment.",
};
const MOST_BYTES_A_LETTER = 3;

const blank = () => Object.fromEntries(Object.keys(QUESTIONS).map((name) => [name, 0]));

export class FeedbackPage {
  title = "Feedback";
  hidden = true;
  #leaving = false;
  /** @type {keyof typeof WORDS} */
  #state = "unsent";
  #answers = blank();
  #comment = "";
  #app;
  #codec;

  /** @param {import("../app.js").App} app @param {import("../net/codec.js").Codec} codec */
  constructor(app, codec) {
    this.#app = app;
    this.#codec = codec;
  }

  /** @param {import("../net/codec.js").Message} record */
  hear(record) {
    if (record.type === "FeedbackTaken") this.#state = record.ok ? "taken" : "failed";
  }

  /** @param {string} state */
  connectionChanged(state) {
    if (this.#state === "sending") this.#state = "failed";
    if (state === "ended") [this.#state, this.#answers, this.#comment] = ["unsent", blank(), ""];
  }

  get isOffered() {
    return Boolean(this.#app.connection?.hostKnows("Feedback"));
  }

  /** @param {boolean} leaving */
  open(leaving) {
    this.#leaving = leaving;
    this.#app.game?.hud.menu.show("feedback");
  }

  /** A playtest ends with the form, unless that has been answered. */
  leave() {
    const isOwed = this.isOffered && this.#app.world.profile === "playtest";
    if (isOwed && this.#state !== "taken") this.open(true);
    else this.#app.leave();
  }

  model() {
    return [this.#answers, this.#state, this.#leaving];
  }

  render() {
    const comment = el("input", {
      type: "text",
      value: this.#comment,
      maxlength: Math.floor(this.#codec.client_records.textLimit("Feedback") / MOST_BYTES_A_LETTER),
      "data-key": "comment",
      oninput: () => (this.#comment = comment.value),
    });
    const able = this.#state !== "sending";
    return [
      el(
        "div.column#feedback",
        {},
        el("h3", {}, this.#leaving ? "Before you go: how was it?" : "How is it going?"),
        Object.entries(QUESTIONS).map(([name, question]) => this.#question(name, question)),
        el("label.column", {}, "Anything else?", comment),
        el("p", { role: "status" }, WORDS[this.#state]),
        el(
          "div.row",
          {},
          button("Send", () => this.#send(), { able, primary: this.#state !== "taken" }),
          this.#leaving && button("Leave now", () => this.#app.leave(), { able }),
        ),
      ),
    ];
  }

  /** A second press takes the answer back. @param {string} name @param {string} question */
  #question(name, question) {
    const { UNANSWERED, NO, YES } = this.#codec.enums.Answer;
    const choices = Object.entries({ Yes: YES, No: NO }).map(([label, answer]) => {
      const chosen = this.#answers[name] === answer;
      const onclick = () => {
        this.#answers[name] = chosen ? UNANSWERED : answer;
        if (this.#state === "taken") this.#state = "unsent";
      };
      return el("button", { "data-key": name + label, "aria-pressed": chosen, onclick }, label);
    });
    const group = { role: "group", "aria-label": question };
    return el("div.field", group, question, el("div.row", {}, choices));
  }

  #send() {
    const { connection } = this.#app;
    this.#state = connection?.state === "open" ? "sending" : "failed";
    connection?.send({ type: "Feedback", ...this.#answers, comment: this.#comment });
  }
}
