// The play screen, with a hex map unless the game has no positions.

import { HexMap } from "../hexes/hex-map.js";
import { openScreen } from "../play/screen.js";

const stage = document.querySelector(".stage");
let wasAsking = false;

/** On a phone the foot of the panel is off the screen, and a tap that raises a question would seem to do nothing. */
function showQuestion({ held }) {
  const dice = document.querySelector(".dice:has(.faces, .warning)");
  if (dice && (held || !wasAsking)) {
    dice.scrollIntoView({ block: "nearest" });
  }
  wasAsking = Boolean(dice);
}

const link = openScreen((draft) => {
  map?.refresh();
  showQuestion(draft);
});
const map = stage.querySelector(".hex-map") && new HexMap(stage, (gesture) => link.send(gesture));
