// Fetches the advice for the play screen in requests of its own, so that it never delays a tap.

import { OFFLINE, PENDING, poll } from "../requests.js";
import { showRegions } from "../update-regions.js";

const ASK_AGAIN_MS = 80;

const isAwaited = () => document.querySelector("#advice[aria-busy]");
let isAsking = false;

export async function fetchAdvice(connection) {
  if (isAsking || !isAwaited()) return;
  isAsking = true;
  await poll(async () => {
    if (!isAwaited()) return;
    const { revision, draft } = connection;
    const reply = await connection.ask("advice", { revision, draft });
    // An answer about a screen that has since changed is dropped.
    if (reply?.html && connection.draft === draft) {
      showRegions(reply.html);
    }
    return isAwaited() && (reply && "html" in reply ? PENDING : OFFLINE);
  }, ASK_AGAIN_MS);
  isAsking = false;
}
