// Opens Ogre's play screen, which is the shared screen with a map in inches.

import { openScreen } from "../play/screen.js";
import { showNotice } from "../play/status.js";
import { TableMap } from "./map/table-map.js";
import { listenToPhotoButtons } from "./photo/take-photo.js";

const link = openScreen(() => map.refresh());
const stage = document.querySelector(".stage");
const map = new TableMap(stage, (gesture) => link.send(gesture), `${link.address}/path`, showNotice);
listenToPhotoButtons(link);
