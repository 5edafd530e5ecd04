// Asks for the advice that the screen is waiting for, apart from taps, so that it never delays one.

import { showRegions } from "../regions.js";
import { OFFLINE, PENDING, poll } from "../requests.js";

const ASK_AGAIN_MS = 80;

const isAwaited = () => document.querySelector("#advice[aria-busy]");
let isAsking = false;

export async function fetchAdvice(link) {
  if (isAsking || !isAwaited()) return;
  isAsking = true;
  await poll(async () => {
    if (!isAwaited()) return;
    const { revision, draft } = link;
    const reply = await link.ask("advice", { revision, draft });
    // An answer about a screen that has since changed is dropped.
    if (reply?.html && link.draft === draft) {
      showRegions(reply.html);
    }
    return isAwaited() && (reply && "html" in reply ? PENDING : OFFLINE);
  }, ASK_AGAIN_MS);
  isAsking = false;
}
