// Opens Ogre's play screen, which is the shared screen with a map in inches.

import { openScreen } from "../play/screen.js";
import { showNotice } from "../play/status.js";
import { TableMap } from "./map/table-map.js";

let before = {};

/** Scrolls to the map or the dice, whichever is wanted next, since a phone has room for only one. */
function follow({ moment }) {
  const panel = document.getElementById("action");
  const { task } = panel.dataset;
  const { revision } = document.getElementById("turn").dataset;
  const asks = panel.querySelectorAll(".strengths, .dice, .verdict-name").length;
  const question = asks && `${revision} ${task} ${asks}`;
  const hasMovedOn = moment !== before.moment || task !== before.task;
  if (question && question !== before.question) {
    panel.lastElementChild.scrollIntoView({ block: "nearest" });
  } else if (!question && before.question && hasMovedOn) {
    scrollTo(0, 0);
  }
  before = { question, moment, task };
}

const link = openScreen((draft) => {
  map.refresh();
  follow(draft);
});
const stage = document.querySelector(".stage");
const map = new TableMap(stage, (gesture) => link.send(gesture), `${link.address}/path`, showNotice);
follow(link.draft);
