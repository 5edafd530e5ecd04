// Asks what a dragged move would cost: one request at a time, and always for the finger's latest place.

const GIVE_UP_MS = 3000;

export class Costing {
  #next = null;
  #isAsking = false;
  #isStopped = false;

  /** `output` is marked busy while what it shows lags behind the finger. */
  constructor(address, output, answered) {
    this.address = address;
    this.output = output;
    this.answered = answered;
  }

  async ask(move) {
    this.#next = move;
    this.output.setAttribute("aria-busy", true);
    if (this.#isAsking) {
      return;
    }
    this.#isAsking = true;
    while (this.#next && !this.#isStopped) {
      const body = JSON.stringify(this.#next);
      this.#next = null;
      const answer = await this.#fetch(body);
      if (!this.#isStopped) {
        this.answered(answer.paths ? answer : { words: answer.message, is_warning: true, paths: [] });
      }
    }
    this.#isAsking = false;
    this.output.setAttribute("aria-busy", false);
  }

  stop() {
    this.#isStopped = true;
  }

  async #fetch(body) {
    const headers = { "Content-Type": "application/json" };
    try {
      const signal = AbortSignal.timeout(GIVE_UP_MS);
      return await (await fetch(this.address, { method: "POST", headers, body, signal })).json();
    } catch {
      return { message: "No connection" };
    }
  }
}
