// Finding a fighter in a long list, by any words of their name or conditions.

import { $, $$, on, plain, when } from "./dom.js";

const box = $("#find");

// A number is matched whole, so that "orc 1" is not also Orc 12.
function has(text, word) {
  return /^\d+$/.test(word) ? text.split(/\D+/).includes(word) : text.includes(word);
}

function filter() {
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  $("#fighters").classList.toggle("searched", words.length > 0);
  for (const row of $$("[data-find]")) {
    row.hidden = !words.every((word) => has(plain(row.dataset.find), word));
  }
  const none = words.length > 0 && !$("[data-find]:not([hidden])");
  $("#none-found").textContent = none ? "Nobody has that name or condition." : "";
}

on("input", "#find", filter);
when("redrawn", () => box.value && filter());

on("keydown", "#find", (_, { key }) => {
  if (key === "Enter" && box.value) $("[data-find]:not([hidden]) [data-fighter]")?.click();
  if (key !== "Enter" && key !== "Escape") return;
  box.value = "";
  filter();
  box.blur();
});
