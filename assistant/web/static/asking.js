// Asking a server that may be asleep, restarting or out of range. Each answer is JSON.

const PATIENCE_MS = 2500;
const MAX_PATIENCE_MS = 60_000;
const RETRY_MS = 500;
const SLOWEST_BYTES_A_MS = 50;
const UPLOAD_TRIES = 3;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const newRequestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function answerTo(address, request, patience) {
  return fetch(address, { ...request, signal: AbortSignal.timeout(patience) }).catch(() => null);
}

/** The reply is null if no whole one came in time. */
export async function ask(address, request = {}, patience = PATIENCE_MS) {
  const response = await answerTo(address, request, patience);
  return response?.json().catch(() => null) ?? null;
}

async function untilReachable() {
  do {
    await pause(RETRY_MS);
  } while (!(await answerTo("/static/icon.svg", { method: "HEAD", cache: "no-store" }, PATIENCE_MS)));
}

/**
 * Sends the same request until it is answered, so it must be one that the server applies only once.
 * A dead connection and a slow server look alike, so each try waits twice as long as the last.
 * A server hangs up on a file that is too large, so an upload of `bytes` is given up in the end, as null.
 */
export async function untilAnswered(address, request, whenSilent, bytes = 0) {
  for (let tries = 0; !bytes || tries < UPLOAD_TRIES; tries++) {
    const patience = Math.min(PATIENCE_MS * 2 ** tries, MAX_PATIENCE_MS);
    const allowed = bytes ? MAX_PATIENCE_MS + Math.ceil(bytes / SLOWEST_BYTES_A_MS) : patience;
    const reply = await ask(address, request, allowed);
    if (reply) {
      return reply;
    }
    whenSilent();
    await untilReachable();
  }
  return null;
}
