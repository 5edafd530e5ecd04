// Opens the play screen of a game that has no script of its own.

import { openScreen } from "./screen.js";

openScreen(() => {});
