// The numbers that a move lacks, which are asked for where its odds would be.

import { send } from "./commands.js";
import { complain } from "./dialogs.js";
import { $, $$, on } from "./dom.js";
import { touched } from "./forms.js";
import { ask } from "./server.js";

// Or the digits typed next would be taken for the keys that pick fighters.
on("click", ".lacking:not([open]) > summary", ({ parentElement: question }, event) => {
  event.preventDefault();
  question.open = true;
  $("input", question).focus();
});

on("submit", "form[data-numbers]", async (form, event) => {
  event.preventDefault();
  // All of it is read now, since the form is drawn again as each sheet changes.
  const sheets = new Map();
  for (const control of $$("[name]", form).filter(touched)) {
    const name = control.closest("[data-of]").dataset.of;
    sheets.set(name, { ...sheets.get(name), [control.name]: control.value });
  }
  const kept = $$("[data-keep]:checked", form).map(({ dataset }) => dataset.keep);
  document.activeElement.blur(); // a phone's keyboard would hide the odds
  const pane = form.closest("#act-pane");
  for (const [name, fields] of sheets) {
    if (!(await send(pane, { command: "set", name, fields }))) return;
    if (kept.includes(name)) await ask("/api/library/keep", {}, { name }).catch(complain);
  }
});
