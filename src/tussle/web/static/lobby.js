// The list of fights: searching it, and renaming, copying, deleting and bringing back.

import "./grapple.js";
import "./roster.js";
import { complain, dialog } from "./dialogs.js";
import { $, $$, on, plain } from "./dom.js";
import { read } from "./forms.js";
import { morph } from "./morph.js";
import { ask } from "./server.js";

function search() {
  if (!$("#search")) return;
  const words = plain($("#search").value).split(/\s+/);
  const rows = $$("[data-words]");
  for (const row of rows) row.hidden = !words.every((word) => plain(row.dataset.words).includes(word));
  $("#none-found").hidden = rows.some((row) => !row.hidden);
}
on("input", "#search", search);

// It stays until the next, so that there is no hurry to take a deletion back.
function tell(form, answer) {
  const undo = $("#done form");
  $("#done p").textContent = [form.dataset.done.replace("{name}", () => answer.name), ...(answer.notices ?? [])].join(" ");
  $("#done").hidden = false;
  undo.hidden = form.dataset.fights !== "delete";
  undo.dataset.base = JSON.stringify({ id: answer.id });
  if (!undo.hidden) $("button", undo).focus();
}
on("click", "#done [data-dismiss]", () => ($("#done").hidden = true));

// Rows move up after a deletion, so the second half of a double tap would land on the next fight.
on("click", "form[data-fights] button", (_, event) => event.detail > 1 && event.preventDefault());

on("submit", "form[data-fights]", async (form, event) => {
  event.preventDefault();
  const { fights: route, confirm: question } = form.dataset;
  if ($("main[aria-busy]") || (question && !confirm(question))) return;
  $("main").setAttribute("aria-busy", "true");
  try {
    const answer = JSON.parse(await ask(`/api/fights/${route}`, {}, await read(form)));
    form.reset();
    dialog.close();
    tell(form, answer);
  } catch (error) {
    complain(error);
  }
  // Even after a refusal or a lost reply, since the list may be what was out of date.
  await ask("/parts/fights").then((html) => morph($("#fights"), html), complain);
  search();
  $("main").removeAttribute("aria-busy");
});
