// The dialog for several fighters: its commands go for whoever is ticked.

import { $$, on } from "./dom.js";

const boxes = () => $$("#ticked input");

// The command, with the fighters that it is for. A move's target takes no part in it.
export function forTicked({ step_up: stepUp, ...command }) {
  if (stepUp) command.to = command.target;
  const [first, ...others] = boxes()
    .filter((box) => box.checked && box.value !== command.target)
    .map((box) => box.value);
  if (first === undefined) throw new Error("Nobody is ticked. Tick whom it is for.");
  return { ...command, [command.command === "do" ? "actor" : "name"]: first, others };
}

on("click", "[data-tick-only]", ({ dataset }) => {
  const names = new Set(JSON.parse(dataset.tickOnly));
  for (const box of boxes()) box.checked = names.has(box.value);
});
