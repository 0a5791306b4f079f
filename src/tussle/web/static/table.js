// The table's page: it draws what the server sends, and sends what is tapped. It holds no rules.

import "./attention.js";
import "./fighters.js";
import "./keypad.js";
import "./keys.js";
import "./moves.js";
import { say } from "./dialogs.js";
import { $, fire } from "./dom.js";
import { follow } from "./live.js";
import { morph } from "./morph.js";
import { isOnline, state } from "./state.js";

const { fight, characters } = state;

follow({
  onParts(parts) {
    for (const [id, html] of Object.entries(parts)) {
      const element = document.getElementById(id);
      if (element) morph(element, html);
    }
    if (state.fight === fight && state.characters === characters) fire("redrawn");
    else location.reload();
  },
  onOnline(now) {
    if (now && !isOnline()) say("");
    $("#offline").hidden = now;
    document.body.classList.toggle("cut-off", !now);
  },
});
