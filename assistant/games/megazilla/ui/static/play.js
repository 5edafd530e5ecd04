// The play screen, with a map unless the game is played on the players' own.

import { HexMap } from "../hex_map/hex-map.js";
import { openScreen } from "../play/screen.js";

const stage = document.querySelector(".stage");
const link = openScreen(refresh);
const map = stage.querySelector(".hex-map") && new HexMap(stage, (gesture) => link.send(gesture));
let { seat } = stage.querySelector(".views").dataset;

/** The ground is drawn once, though a house rule can change its grid. Where a seat was looking is a secret. */
function refresh() {
  const now = stage.querySelector(".views").dataset;
  if (now.grid !== stage.dataset.grid) {
    location.reload();
  } else if (now.seat !== seat) {
    map?.viewport.fit();
  } else {
    map?.refresh();
  }
  seat = now.seat;
}
