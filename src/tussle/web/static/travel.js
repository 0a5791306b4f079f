// What a tap on the map means: the end of a move that needs a place, or else placing a fighter.

import { send } from "./commands.js";
import { complain, dialog, reassure, say } from "./dialogs.js";
import { $, $$, fire, on, when } from "./dom.js";
import { placeOf } from "./map-view.js";
import { selection } from "./selection.js";
import { state } from "./state.js";
import { tapWasUsed } from "./taps.js";
import { forTicked } from "./ticked.js";

let journey = null;

export const isTravelling = () => journey !== null;

// `arrive` is called with the place that is tapped.
export function travel(actor, places, arrive) {
  tapWasUsed();
  dialog.close();
  journey = { actor, places, arrive, version: state.version };
  show();
  reassure(`Tap where ${state.player ? "you go" : `${actor} goes`}.`);
  $("#map").scrollIntoView({ block: "nearest" });
  $("#map [data-hex][tabindex='0']")?.focus({ preventScroll: true });
}

export function stay() {
  if (!journey) return;
  journey = null;
  say("");
  show();
}

function show() {
  document.body.classList.toggle("travelling", isTravelling());
  fire("travelling", journey && { actor: journey.actor, places: journey.places });
}

// A large fighter fills several cells, from their place onwards.
function fills({ dataset: { at, across } }, cell) {
  const first = placeOf(at);
  return placeOf(cell).every((number, axis) => number >= first[axis] && number - first[axis] < across);
}

// A tap on someone who is not in a marked place means to go to them.
function meant(at) {
  const token = $$(".map-view .token").find((each) => each.dataset.name !== journey.actor && fills(each, at));
  return token && journey.places.length && !journey.places.includes(at) ? token.dataset.name : at;
}

on("click", "[data-hex]", (hex) => {
  const at = hex.dataset.hex;
  if (journey) journey.arrive(meant(at));
  else if (state.player) reassure("To go somewhere, tap the move first, and then the map.");
  else if (selection.tapped) send(hex, { command: "place", name: selection.tapped, at });
  else reassure("Tap a fighter first, and then their place.");
});

function place({ name, others }) {
  travel(others.length ? "the group" : name, [], (at) => send($("#map"), { command: "place", name, others, at }));
}

on("click", "[data-place-all]", ({ dataset }) => {
  const [name, ...others] = JSON.parse(dataset.placeAll);
  place({ name, others });
});

on("click", "[data-place-ticked]", () => {
  try {
    place(forTicked({ command: "place" }));
  } catch (error) {
    complain(error);
  }
});

when("selected", stay);
when("redrawn", () => journey?.version !== state.version && stay());
