// Opens the play screen of Rockets and Rayguns, with a hex map unless the game has no positions.

import { HexMap } from "../hex_map/hex-map.js";
import { openScreen } from "../play/screen.js";

const stage = document.querySelector(".stage");
const link = openScreen(() => map?.refresh());
const map = stage.querySelector(".hex-map") && new HexMap(stage, (gesture) => link.send(gesture));
