// The single keys that stand for buttons, most of which are the GM's.

import { dialog, open } from "./dialogs.js";
import { $, $$, on, press } from "./dom.js";
import { select, selection, shownTarget } from "./selection.js";
import { isTravelling, stay } from "./travel.js";

const keysAreOff = () => localStorage.getItem("keys") === "off";

const openForPair = (path) => open(path, { actor: selection.actor, target: shownTarget() });
on("click", "[data-with-selection]", (button) => openForPair(button.dataset.open));

// The keys that have no button.
const GM_KEYS = {
  escape: () => (isTravelling() ? stay() : select("")),
  m: () => $(".move")?.focus(),
  c: () => openForPair("/parts/check"),
  e: () => selection.actor && open("/parts/fighter", { name: selection.tapped || selection.actor }),
};
const others = $(".gm") ? GM_KEYS : { escape: stay };

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("select, textarea, input:not([type=checkbox], [type=radio])");
  if (dialog.open || typing || event.repeat || event.altKey || event.defaultPrevented) return;
  let key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) key = key === "z" ? (event.shiftKey ? "r" : "u") : "";
  else if (keysAreOff()) return;
  const control = $$("[data-key]").find((each) => each.dataset.key === key);
  if (!control && !Object.hasOwn(others, key)) return;
  event.preventDefault();
  if (!control) others[key]();
  else if (control.matches("input")) control.focus();
  else press(control);
});

dialog.addEventListener("filled", () => {
  const box = dialog.querySelector("[data-keys-off]");
  if (box) box.checked = keysAreOff();
});
on("change", "[data-keys-off]", (box) => localStorage.setItem("keys", box.checked ? "off" : "on"));
