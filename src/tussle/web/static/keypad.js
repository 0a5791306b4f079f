// Entering real dice. The text box holds the answer, and the boxes above the keys show it die by die.

import { send } from "./commands.js";
import { say } from "./dialogs.js";
import { $, $$, on, when } from "./dom.js";
import { keepDrafts, restoreDraft } from "./drafts.js";
import { state } from "./state.js";

const picked = new WeakMap(); // for each keypad, the box that was tapped to be changed

const byDigit = (form) => "byDigit" in form.dataset;
const dice = (form) => $$("[data-sides]", form);
const boxes = (within) => $$(".box", within);
const words = (form) => form.elements.text.value.split(/[\s,]+/).filter(Boolean);

// What each box holds, in order, as far as they are filled.
function entered(form) {
  if (!byDigit(form)) return words(form).slice(0, boxes(form).length);
  return dice(form).flatMap((die, index) => {
    const [word, width] = [words(form)[index] ?? "", boxes(die).length];
    const followed = index + 1 < words(form).length;
    return [...(followed ? word.padStart(width, "0") : word).slice(-width)];
  });
}

function write(form, faces) {
  const left = [...faces];
  const each = dice(form).map((die) => left.splice(0, boxes(die).length).join(""));
  form.elements.text.value = each.join(" ").trim();
  picked.delete(form);
  show(form);
}

// With every box filled it is the last, which is how a slip is mended.
const current = (form) => Math.min(picked.get(form) ?? Infinity, entered(form).length, boxes(form).length - 1);

// Other words are a total or a named result, of which the table is the judge.
const areFaces = (form) => words(form).every((word) => /^\d+$/.test(word));
const isComplete = (form) => !areFaces(form) || entered(form).length === boxes(form).length;

function show(form) {
  const faces = areFaces(form) ? entered(form) : [];
  const next = boxes(form)[current(form)];
  boxes(form).forEach((box, index) => {
    box.textContent = faces[index] ?? "";
    box.setAttribute("aria-label", `${box.dataset.label}: ${faces[index] ?? "not entered"}`);
    box.setAttribute("aria-current", box === next);
  });
  const sides = Number(next.parentElement.dataset.sides);
  for (const key of $$("[data-face]", form)) key.disabled = !byDigit(form) && Number(key.dataset.face) > sides;
  const whole = dice(form).filter((die) => boxes(die).every((box) => box.textContent));
  const count = `${whole.length} of ${dice(form).length}`;
  if ($(".count", form).textContent !== count) $(".count", form).textContent = count;
  $("[data-answer]", form).classList.toggle("primary", isComplete(form));
}

on("click", ".keypad .box", (box) => {
  picked.set(box.form, boxes(box.form).indexOf(box));
  show(box.form);
});

on("click", "[data-face]", ({ form, dataset: { face } }) => {
  if (!areFaces(form)) form.elements.text.value = "";
  const faces = entered(form);
  faces[current(form)] = face;
  write(form, faces);
});

on("click", "[data-erase]", ({ form }) => write(form, entered(form).slice(0, -1)));
on("input", ".keypad", show);

on("submit", ".keypad", (form, event) => {
  event.preventDefault();
  if (isComplete(form)) send($("[data-answer]", form), { command: "answer", text: form.elements.text.value });
  else say(byDigit(form) ? "Enter every digit first, with a 0 for no tens." : "Enter every die first.");
});

keepDrafts(() => [[`question ${state.question}`, $("#waiting")]]);
restoreDraft(`question ${state.question}`, $("#waiting"));
$$(".keypad").forEach(show);
when("redrawn", () => $$(".keypad").forEach(show));
