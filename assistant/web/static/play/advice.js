// Asks for the advice that the screen is waiting for, apart from taps, so that it never delays one.

import { pause } from "../asking.js";
import { showRegions } from "../regions.js";

const ASK_AGAIN_MS = 80;
const RETRY_MS = 1000;

const isAwaited = () => document.querySelector("#advice[aria-busy]");
let isAsking = false;

export async function fetchAdvice(link) {
  if (isAsking) {
    return;
  }
  isAsking = true;
  while (isAwaited()) {
    const { revision, draft } = link;
    const reply = await link.ask("advice", { revision, draft });
    // An answer about a screen that has since changed is dropped.
    if (reply?.html && link.draft === draft) {
      showRegions(reply.html);
    }
    if (isAwaited()) {
      await pause(reply && "html" in reply ? ASK_AGAIN_MS : RETRY_MS);
    }
  }
  isAsking = false;
}
