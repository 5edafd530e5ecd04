// Ogre's play screen: the shared screen, and a map in inches.

import { TableMap } from "../map/table-map.js";
import { openScreen } from "../play/screen.js";

const link = openScreen(() => map.refresh());
const stage = document.querySelector(".stage");
const map = new TableMap(stage, (gesture) => link.send(gesture), `${link.address}/path`);
