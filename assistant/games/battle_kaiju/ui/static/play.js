// On a phone the teams are below the action, so picking a kaiju or a target brings the action back into view.

import { openScreen } from "../play/screen.js";

let picked;

openScreen(({ kaiju, target }) => {
  if (picked !== `${kaiju} ${target}`) {
    scrollTo(0, 0);
  }
  picked = `${kaiju} ${target}`;
});
