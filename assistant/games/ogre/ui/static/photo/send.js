// Sends a photo, or a request about one, to the server.

import { PENDING, poll, untilAnswered } from "../../requests.js";

/** The file field carries the server's limit, so that a file that would be refused is not sent first. */
export function requireSmallEnough(file, { dataset }) {
  if (file.size > Number(dataset.limit)) {
    throw new Error(dataset.tooLarge);
  }
}

/** Posts a file or JSON, and waits out any job that it starts. A fault is thrown, with the reply as its cause. */
export async function post(address, body, showStatus, words) {
  showStatus(words);
  const whenSilent = () => showStatus("No connection. Trying again…");
  let next = [address, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) }];
  const reply = await poll(async () => {
    const answer = await untilAnswered(...next, { whenSilent, bytes: next[1].body?.size });
    if (!answer?.job) return answer;
    showStatus(words);
    next = [answer.job, { method: "POST" }];
    return PENDING;
  });
  if (!reply) {
    throw new Error("The photo could not be sent. It may be too large, or the connection too weak.");
  }
  if (reply.fault || reply.message) {
    throw new Error(reply.fault || reply.message, { cause: reply });
  }
  return reply;
}
