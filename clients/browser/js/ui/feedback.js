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
  /** What was last sent, to tell whether it has been edited since. */
  #sent = "";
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
    if (isOwed && this.#standing !== "taken") this.open(true);
    else this.#app.leave();
  }

  /** The comment is left out, since a redraw would move the caret. */
  model() {
    return [this.#answers, this.#state, this.#sent, this.#leaving];
  }

  get #form() {
    return { type: "Feedback", ...this.#answers, comment: this.#comment };
  }

  /** How the form stands as it now reads. */
  get #standing() {
    const isEdited = this.#state === "taken" && this.#sent !== JSON.stringify(this.#form);
    return isEdited ? "unsent" : this.#state;
  }

  render() {
    const able = this.#state !== "sending";
    const status = el("p", { role: "status" });
    const leave = button("Leave now", () => this.#app.leave(), { able });
    const showStanding = () => {
      status.textContent = WORDS[this.#standing];
      leave.textContent = this.#standing === "taken" ? "Leave now" : "Skip and leave";
    };
    showStanding();
    const comment = el("input", {
      type: "text",
      value: this.#comment,
      maxlength: Math.floor(this.#codec.client_records.textLimit("Feedback") / MOST_BYTES_A_LETTER),
      "data-key": "comment",
      oninput: () => {
        this.#comment = comment.value;
        showStanding();
      },
      onkeydown: (/** @type {KeyboardEvent} */ { key, repeat, isComposing }) =>
        key === "Enter" && able && !repeat && !isComposing && this.#send(),
    });
    return [
      el(
        "div.column#feedback",
        {},
        el("h3", {}, this.#leaving ? "Before you go: how was it?" : "How is it going?"),
        Object.entries(QUESTIONS).map(([name, question]) => this.#question(name, question)),
        el("label.column", {}, "Anything else?", comment),
        status,
        el(
          "div.row",
          {},
          button("Send", () => this.#send(), { able, primary: this.#standing !== "taken" }),
          this.#leaving && leave,
        ),
      ),
    ];
  }

  /** A second press takes the answer back. @param {string} name @param {string} question */
  #question(name, question) {
    const { UNANSWERED, NO, YES } = this.#codec.enums.Answer;
    const choices = Object.entries({ Yes: YES, No: NO }).map(([label, answer]) => {
      const chosen = this.#answers[name] === answer;
      const onclick = () => (this.#answers[name] = chosen ? UNANSWERED : answer);
      return el("button", { "data-key": name + label, "aria-pressed": chosen, onclick }, label);
    });
    const group = { role: "group", "aria-label": question };
    return el("div.field", group, question, el("div.row", {}, choices));
  }

  #send() {
    const { connection } = this.#app;
    this.#state = connection?.state === "open" ? "sending" : "failed";
    this.#sent = JSON.stringify(this.#form);
    connection?.send(this.#form);
  }
}
