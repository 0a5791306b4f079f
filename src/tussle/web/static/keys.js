// The keyboard: the GM's single keys, and the arrows on the map and in the list of moves.

import { dialog, on } from "./dialogs.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const press = (element) => element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
const keysAreOff = () => localStorage.getItem("keys") === "off";

// `others` holds the keys that have no button.
export function listen(others) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("select, textarea, input:not([type=checkbox])");
    if (dialog.open || typing || event.repeat || event.altKey) return;
    let key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) key = key === "z" ? (event.shiftKey ? "r" : "u") : "";
    else if (keysAreOff()) return;
    const button = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
    if (!button && !Object.hasOwn(others, key)) return;
    event.preventDefault();
    if (button) press(button);
    else others[key]();
  });
}

dialog.addEventListener("filled", () => {
  const box = dialog.querySelector("[data-keys-off]");
  if (box) box.checked = keysAreOff();
});
on("change", "[data-keys-off]", (box) => localStorage.setItem("keys", box.checked ? "off" : "on"));

on("keydown", ".hexmap [role=button]", (element, event) => {
  if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    press(element);
  } else if (event.key in ARROWS && element.dataset.hex) {
    event.preventDefault();
    const [q, r] = element.dataset.hex.split(",").map(Number);
    const [across, down] = ARROWS[event.key];
    // Rows are staggered, so going straight down zigzags.
    const column = q + Math.floor(r / 2) + across;
    document.querySelector(`[data-hex="${column - Math.floor((r + down) / 2)},${r + down}"]`)?.focus();
  }
});

on("keydown", ".move", (move, event) => {
  const moves = [...document.querySelectorAll(".move")];
  const next = moves[moves.indexOf(move) + ARROWS[event.key]?.[1]];
  if (!next) return;
  event.preventDefault();
  next.focus();
});
