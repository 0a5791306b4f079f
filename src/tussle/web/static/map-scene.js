// What the map shows of the fight: where it looks, whose reach is shaded, and a token on its way.

import { send } from "./commands.js";
import { $, $$, isShown, when } from "./dom.js";
import { MapView, placeOf } from "./map-view.js";
import { selection } from "./selection.js";

export const section = $("#map");
export let view = null; // a player has no map until somebody is on it
export let lifted = null; // {name, to}: a token that is being taken to a new place

let journey = null; // a move that waits for a place
let known = null; // who stood where when the map was last in sight

const tokenOf = (name) => $$(".token", section).find((token) => token.dataset.name === name);
const placed = (name) => (tokenOf(name)?.dataset.at ? tokenOf(name) : null);

// The first and last cells of something, which differ if it is large.
function extent({ dataset: { at, across = 1 } }) {
  const [q, r] = placeOf(at);
  return [view.centre([q, r]), view.centre([q + (across - 1), r + (across - 1)])];
}

// Where to look

export function fit() {
  view.steered = false;
  view.fit($$("[data-at]", view.svg).flatMap(extent));
}

// If the whole fight would be too small to read, it shows the viewer or whoever is acting.
function frame() {
  fit();
  const token = placed(view.svg.dataset.follows) ?? $(".token", view.svg);
  if (token && !view.isReadable) view.closeInOn(extent(token)[0]);
}

// The view moves by itself only for someone who has gone out of sight, and never once it is steered.
function keepUp({ resized }) {
  if (!view || !isShown(view.svg)) return;
  const tokens = $$(".token", view.svg);
  const stands = ({ dataset }) => `${dataset.at} ${dataset.name}`;
  const moved = tokens.filter((token) => resized || !known?.has(stands(token)));
  const lost = !known || !moved.flatMap(extent).every((point) => view.shows(point));
  known = new Set(tokens.map(stands));
  if (lost && !view.steered && !lifted) frame();
  else view.draw();
}

function reveal(name) {
  if (view && placed(name) && isShown(view.svg)) extent(placed(name)).forEach((point) => view.reveal(point));
}

// A token on its way

export function lift(name, to) {
  lifted = { name, to };
  annotate();
}

export function putBack() {
  lifted = null;
  annotate();
}

// It stays in the air until the table has answered, so that it does not flicker back.
export async function putDown() {
  const dropped = lifted;
  const [token, at] = [tokenOf(dropped.name), String(dropped.to)];
  const focused = token === document.activeElement;
  if (dropped.to && at !== token.dataset.at) await send(token, { command: "place", name: dropped.name, at });
  if (lifted === dropped) putBack();
  if (focused && !token.isConnected) tokenOf(dropped.name)?.focus();
}

// Marks and words

function annotate() {
  if (!view) return;
  const token = tokenOf(lifted?.name ?? selection.actor);
  const from = lifted ? lifted.to : token?.dataset.at && placeOf(token.dataset.at);
  const reach = from && !journey ? token.dataset.reach.split(" ").filter(Boolean).map(placeOf) : [];
  view.mark("reach", reach.map(([q, r]) => [from[0] + q, from[1] + r]));
  view.mark("within", journey?.places ?? []);

  const ghost = $(".ghost", view.svg);
  ghost.replaceChildren(...(lifted?.to ? [$(".piece", token).cloneNode(true)] : []));
  if (lifted?.to) ghost.setAttribute("transform", `translate(${view.centre(from).x} ${view.centre(from).y})`);
  describe(null);
}

// Says what is under the pointer or has the focus, or else who was last picked.
export function describe(element) {
  const { name, at, hex, states } = (element ?? placed(selection.target) ?? placed(selection.actor))?.dataset ?? {};
  let words = hex ?? (name ? `${name}${at ? ` at ${at}` : ""}${states ? `, ${states}` : ""}` : "");
  if (lifted) words = lifted.to ? `${lifted.name} to ${lifted.to}` : lifted.name;
  const readout = $(".map-readout", section);
  if (readout && readout.textContent !== words) readout.textContent = words;
}

// Following the page

const sizes = new ResizeObserver(() => keepUp({ resized: true }));

function redrawn() {
  const svg = $(".map-view", section);
  if (svg !== view?.svg) {
    sizes.disconnect();
    [view, known] = [svg && new MapView(svg), null];
    if (svg) sizes.observe(svg);
  }
  if (lifted && !tokenOf(lifted.name)) lifted = null;
  keepUp({ resized: false });
  if ($(".arrow", section)) reveal(view.svg.dataset.asksAbout);
  annotate();
}

when("redrawn", redrawn);
when("selected", ({ actor, target, tapped }) => {
  if (tapped || target || !view?.steered) reveal(tapped || target || actor);
  annotate();
});
when("travelling", (now) => {
  const begins = now && !journey;
  journey = now;
  if (begins && view) {
    const points = now.places.map((at) => view.centre(placeOf(at)));
    if (!view.steered && !points.every((point) => view.shows(point))) view.fit(points);
    if (!view.isReadable && placed(now.actor)) view.closeInOn(extent(placed(now.actor))[0]);
    reveal(now.actor);
  }
  annotate();
});
redrawn();
