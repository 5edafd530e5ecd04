// Asks what a dragged move would cost: one request at a time, and always for the finger's latest place.

import { ask, jsonPost } from "../../requests.js";

const GIVE_UP_MS = 3000;

export class MoveCostRequests {
  #next = null;
  #isAsking = false;
  #isStopped = false;

  /** `onAnswer` gets each reply, and `output` is marked busy while what it shows lags behind the finger. */
  constructor(address, output, onAnswer) {
    Object.assign(this, { address, output, onAnswer });
  }

  async ask(move) {
    this.#next = move;
    this.output.setAttribute("aria-busy", true);
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#next && !this.#isStopped) {
      const request = jsonPost(this.#next);
      this.#next = null;
      const answer = (await ask(this.address, request, GIVE_UP_MS)) ?? { message: "No connection" };
      if (!this.#isStopped) {
        this.onAnswer(answer.paths ? answer : { words: answer.message, is_warning: true, paths: [] });
      }
    }
    this.#isAsking = false;
    this.output.setAttribute("aria-busy", false);
  }

  stop() {
    this.#isStopped = true;
  }
}
