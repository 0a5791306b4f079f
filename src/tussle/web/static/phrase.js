// The box that takes a phrase, as the terminal's prompt does, or the answer to a waiting question.
// The arrows bring back earlier phrases.

import { send } from "./commands.js";
import { $, on, when } from "./dom.js";
import { keepDrafts, restoreDraft } from "./drafts.js";
import { state } from "./state.js";

const box = $("#phrase input");
const earlier = [];
let at = 0;

keepDrafts(() => [["phrase", box.form]]);
restoreDraft("phrase", box.form);

on("submit", "#phrase", (form, event) => {
  event.preventDefault();
  const typed = box.value;
  const answers = state.question && !/^\s*(answer|cancel|undo)\b/i.test(typed);
  if (answers) send($("button", form), { command: "answer", text: typed });
  else send($("button", form), { phrase: typed }, { path: "/api/phrases" });
});

when("sent", ({ command: { phrase, text } }) => {
  if (phrase) at = earlier.push(phrase);
  if (box.value === (phrase ?? text)) box.value = "";
});

on("keydown", "#phrase input", (_, event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Escape") box.blur();
  if (!step) return;
  event.preventDefault();
  at = Math.max(0, Math.min(earlier.length, at + step));
  box.value = earlier[at] ?? "";
});
