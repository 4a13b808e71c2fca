// The moves that have been pressed, until each is played or refused.

/** @import {Link, News, Refusal} from "./types.js" */

/**
 * @typedef {object} Press
 * @property {string} step
 * @property {string} label
 * @property {number} at The moment that it answers.
 * @property {string[]} places
 * @property {boolean} offered Otherwise it is sent only to hear why not.
 * @property {"queued" | "sent" | "held"} [state]
 */

export class Presses {
  /** @type {Press[]} */
  list;
  /** @type {string[]} The steps that a room could not take now, since it holds one already. */
  #blocked = [];

  /**
   * @param {Link["send"]} send
   * @param {(press: Press) => void} onLate
   * @param {Press[]} earlier Those of a table that this one takes the place of.
   */
  constructor(send, onLate, earlier) {
    this.list = earlier;
    this.cutOff();
    this.send = send;
    this.onLate = onLate;
  }

  /** @param {Press} press */
  add(press) {
    if (!this.list.some(({ step }) => step === press.step)) this.list.push({ ...press, state: "queued" });
    this.#sendQueued();
  }

  /** What was on its way may be lost. The next news says which were played. */
  cutOff() {
    for (const press of this.list) if (press.state === "sent") press.state = "queued";
  }

  /** @param {News} news */
  settle({ stage, held }) {
    const moves = Object.values(stage.controls.moves);
    this.#blocked = held ? moves.filter(({ waits }) => waits).map(({ step }) => step) : [];
    this.list = this.list.filter((press) => {
      if (stage.played.some(({ step, moment }) => step === press.step && moment > press.at)) return false;
      if (press.step === held) {
        press.state = "held";
        return true;
      }
      const isOnOffer = stage.controls.cutsIn || moves.some(({ step }) => step === press.step);
      const hasLapsed = press.state === "held" || (press.offered && !isOnOffer);
      if (hasLapsed) this.onLate(press);
      return !hasLapsed;
    });
    if (held && !this.list.some(({ step }) => step === held)) { // from before a reload
      const label = moves.find(({ step }) => step === held)?.label ?? "";
      this.list.push({ step: held, label, at: stage.at, places: [], offered: true, state: "held" });
    }
    this.#sendQueued();
  }

  /**
   * @param {Refusal} refusal
   * @returns {Press | undefined} The one that it was for.
   */
  refused(refusal) {
    const press = this.list.find(({ step, state }) => state === "sent" && step === (refusal.step ?? step));
    if (press && refusal.early) press.state = "queued";
    else this.list = this.list.filter((each) => each !== press);
    return press;
  }

  #sendQueued() {
    for (const press of this.list) {
      const waits = this.#blocked.includes(press.step);
      if (press.state === "queued" && !waits && this.send({ step: press.step, at: press.at })) press.state = "sent";
    }
  }
}
