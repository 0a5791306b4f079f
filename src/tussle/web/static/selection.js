// Who is to act, and on whom. It is this page's own, and no part of the fight.

import { $, $$, fire, on, when } from "./dom.js";
import { plays, state } from "./state.js";

// `tapped` is whom a tap on the map would place: never someone whom the turn order picked.
export const selection = { actor: plays(state.acting) ? state.acting : state.player || state.acting, target: "", tapped: "" };

const rowOf = (name) => $$("#fighters [data-fighter]").find(({ dataset }) => dataset.fighter === name)?.closest("li");

// A grapple begun on the first page arrives with its pair picked.
const asked = new URLSearchParams(location.search);
if (!selection.actor && rowOf(asked.get("actor")) && rowOf(asked.get("target"))) {
  Object.assign(selection, { actor: asked.get("actor"), target: asked.get("target") });
}

let used = false; // for a move or a place on the map, so the next tap starts afresh
let turn = { ...state }; // as it was at the last redraw
const lastTargets = new Map(); // by actor

// Whom they last went for, while that one stands. In a hold, the hold comes first.
function stillAimedAt(actor) {
  const target = lastTargets.get(actor);
  return rowOf(target)?.matches(":not(.fallen)") && !rowOf(actor)?.matches(".linked") ? target : "";
}

export function select(actor, target = "", tapped = "") {
  Object.assign(selection, { actor, target: target === actor ? "" : target, tapped });
  used = false;
  mark();
  fire("selected", { ...selection });
}

function tap(name) {
  const { actor, target, tapped } = selection;
  if (state.player) select(actor, name);
  else if (name === actor && name === tapped && !target && !used) select("");
  else if (actor && (actor === state.acting || !(target || used))) select(actor, name, name);
  else select(name, "", name);
}

function mark() {
  for (const button of $$("[data-play]")) button.setAttribute("aria-pressed", button.dataset.play === selection.actor);
  for (const element of $$("[data-fighter]")) {
    const name = element.dataset.fighter;
    const role = name === selection.actor ? "actor" : name === selection.target ? "target" : "";
    if (role === (element.dataset.role ?? "") && element.hasAttribute("aria-pressed")) continue;
    element.dataset.role = role;
    element.setAttribute("aria-pressed", Boolean(role));
  }
}

// With none picked, the moves may be on an obvious target.
export const shownTarget = () => $("#moves").dataset.aimedAt ?? "";

on("click", "[data-fighter]", ({ dataset }) => tap(dataset.fighter));
on("click", "[data-target]", ({ dataset: { target } }) => {
  select(selection.actor, target === selection.target ? "" : target);
});
on("click", "[data-play]", ({ dataset }) => select(dataset.play));
on("click", "[data-swap]", () => shownTarget() && select(shownTarget(), selection.actor));
on("change", "#moves .pair [name=actor]", ({ value }) => select(value, selection.target, value));
on("change", "#moves .pair [name=target]", ({ value }) => select(selection.actor, value, value));

when("sent", ({ command: { command, actor, target } }) => {
  if (command === "do" && target) lastTargets.set(actor, target);
  if (command === "do" || command === "place") used = true;
  if (command === "do") selection.tapped = "";
});

// Whoever's action begins is picked, and nobody stays picked who has left the fight.
when("redrawn", () => {
  const { actor, target, tapped } = selection;
  const begins = state.acting && (state.acting !== turn.acting || (state.tick !== turn.tick && actor !== state.acting));
  turn = { ...state };
  if (state.player) return begins && plays(state.acting) && actor !== state.acting ? select(state.acting) : mark();
  const present = new Set($$("#fighters [data-fighter]").map(({ dataset }) => dataset.fighter));
  const kept = [actor, target, tapped].map((name) => (present.has(name) ? name : ""));
  if (begins) select(state.acting, stillAimedAt(state.acting));
  else if (kept.join() !== [actor, target, tapped].join()) select(...kept);
  else mark();
});

mark();
