// Waits for the report, and steps through its turns without losing the place on the page.

import { showRegions } from "../regions.js";

const WORKING = 202;
const fault = document.getElementById("report-fault");
let latest = 0;

async function show(address) {
  const asked = ++latest;
  try {
    let response = await fetch(address);
    while (response.status === WORKING && asked === latest) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      response = await fetch(address);
    }
    const html = await response.text();
    if (asked !== latest) {
      return;
    }
    fault.hidden = response.ok;
    if (response.ok) {
      showRegions(html);
      history.replaceState(null, "", address);
    } else {
      fault.textContent = JSON.parse(html).message;
    }
  } catch {
    fault.textContent = "The laptop did not answer. Try again when it is back.";
    fault.hidden = false;
  }
  if (!fault.hidden) {
    fault.scrollIntoView();
  }
}

document.getElementById("report").addEventListener("submit", async (event) => {
  event.preventDefault();
  const turn = event.submitter.value;
  await show(location.pathname + (turn && `?turn=${turn}`));
  if (fault.hidden) {
    document.querySelector(".steps").scrollIntoView();
  }
});

if (document.querySelector("#report[aria-busy]")) {
  show(location.href);
}
