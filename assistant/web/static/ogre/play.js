// Ogre's play screen: the shared screen, and a map in inches.

import { TableMap } from "../map/table-map.js";
import { openScreen } from "../play/screen.js";

let before = {};

/** A phone has room for the map or the dice, so the page goes to whichever is wanted next. */
function follow({ moment }) {
  const panel = document.getElementById("action");
  const asks = [...panel.querySelectorAll(".strengths, .dice")].map((part) => part.className).join();
  const question =
    asks && `${document.getElementById("turn").dataset.revision} ${panel.dataset.task} ${asks}`;
  if (question && question !== before.question) {
    panel.lastElementChild.scrollIntoView({ block: "nearest" });
  } else if (
    !question &&
    before.question &&
    (moment !== before.moment || panel.dataset.task !== before.task)
  ) {
    scrollTo(0, 0);
  }
  before = { question, moment, task: panel.dataset.task };
}

const link = openScreen((draft) => {
  map.refresh();
  follow(draft);
});
const stage = document.querySelector(".stage");
const map = new TableMap(stage, (gesture) => link.send(gesture), `${link.address}/path`);
