// The page's line to the server: one gesture at a time, and a watch for other devices' steps.

const POLL_MS = 150;
const RETRY_MS = 500;
const GIVE_UP_MS = 30_000;

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function newRequestId() {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return [...words].map((word) => word.toString(16).padStart(8, "0")).join("");
}

export class Link {
  #queue = Promise.resolve();
  #waiting = 0;
  #ownWaiting = 0;
  #isCutOff = false;

  /** `view` has show(reply), complain(message), connected(isConnected) and busy(isBusy). */
  constructor(gameId, { revision, draft }, view) {
    this.address = `/games/${gameId}`;
    this.revision = revision;
    this.draft = draft;
    this.view = view;
    this.#watch();
  }

  /** A gesture made before an earlier one was answered is sent only if `stillHolds()` by then. */
  send(gesture, stillHolds = () => true) {
    if (this.#isCutOff) {
      this.view.complain("No connection, so that tap was not taken. Is Kaiju Table still running?");
      return Promise.resolve();
    }
    const isEarly = this.#ownWaiting++ > 0;
    const seen = this.revision;
    return this.#enqueue(async () => {
      try {
        if (!isEarly || stillHolds()) {
          await this.#exchange(gesture, isEarly ? this.revision : seen);
        }
      } finally {
        this.#ownWaiting--;
      }
    });
  }

  /** Takes up a draft from before a reload, unless the server will not have it. */
  async resume(draft) {
    const fresh = this.draft;
    this.draft = draft;
    await this.send({});
    this.draft = this.draft === draft ? fresh : this.draft;
  }

  #enqueue(job) {
    this.#waiting++;
    this.view.busy(true);
    this.#queue = this.#queue
      .then(job)
      .catch(reportError)
      .finally(() => this.view.busy(--this.#waiting > 0));
    return this.#queue;
  }

  /** The request keeps its id until it is answered, so a lost reply never applies it twice. */
  async #exchange(gesture, revision) {
    const body = { request_id: newRequestId(), revision, draft: this.draft, gesture };
    let reply = await this.ask("screen", body);
    while (!reply) {
      await pause(RETRY_MS);
      reply = await this.ask("screen", body);
    }
    if (reply.html) {
      ({ revision: this.revision, draft: this.draft } = reply);
      this.view.show(reply);
    } else {
      this.view.complain(reply.message);
    }
  }

  /** Posts `body` if there is one. The reply is null if none came. */
  async ask(route, body) {
    const headers = { "Content-Type": "application/json" };
    const request = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
    let reply = null;
    try {
      const response = await fetch(`${this.address}/${route}`, {
        ...request,
        signal: AbortSignal.timeout(request.body ? GIVE_UP_MS : GIVE_UP_MS / 10),
      });
      reply = await response.json();
    } catch {
      // The status line tells the players, and the caller asks again.
    }
    if (this.#isCutOff !== !reply) {
      this.#isCutOff = !reply;
      this.view.connected(!this.#isCutOff);
    }
    return reply;
  }

  async #watch() {
    for (;;) {
      await (document.hidden
        ? new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }))
        : pause(POLL_MS));
      const before = this.revision;
      const reply = this.#waiting ? null : await this.ask("revision");
      if (reply?.message) {
        this.view.complain(reply.message);
        await pause(RETRY_MS);
      } else if (reply && reply.revision !== before && before === this.revision && !this.#waiting) {
        await this.#enqueue(() => this.#exchange({}, this.revision));
      }
    }
  }
}
