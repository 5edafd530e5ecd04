// The play screen, with a map unless the game is played on the players' own.

import { HexMap } from "../hexes/hex-map.js";
import { openScreen } from "../play/screen.js";

const stage = document.querySelector(".stage");
const link = openScreen(refresh);
const map = stage.querySelector(".hex-map") && new HexMap(stage, (gesture) => link.send(gesture));

/** The ground is drawn once, and a house rule can change its grid. */
function refresh() {
  if (map && stage.querySelector(".views").dataset.grid !== stage.dataset.grid) {
    location.reload();
  } else {
    map?.refresh();
  }
}
