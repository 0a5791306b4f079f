// The map under the hand: dragging a token, panning and zooming, by mouse, touch or keys.
// A plain tap on a fighter or a cell is left to the page.

import { press } from "./dom.js";
import { describe, fit, lift, lifted, putBack, putDown, section, view } from "./map-scene.js";
import { placeOf } from "./map-view.js";

const SLIP = 6; // px that a tap may wander before it is a drag
const STEP = 1.4; // of zoom, for a button or a key
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { in: () => view.zoom(STEP), out: () => view.zoom(1 / STEP), fit };
const ZOOM_KEYS = { "+": "in", "=": "in", "-": "out", 0: "fit" };

const pointers = new Map(); // where each finger is
let gesture = null; // {start, name, grip, dragging}
let dragged = false; // so the click that ends it is no tap

const mayPlace = () => "places" in view.svg.dataset;
const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

// Pointers

section.addEventListener("pointerdown", (event) => {
  if (event.button || !event.target.closest(".map-view, .token")) return;
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, event);
  dragged = false;
  if (pointers.size > 1) {
    putBack();
    gesture = { start: event };
    return;
  }
  const token = mayPlace() ? event.target.closest(".token") : null;
  gesture = { start: event, name: token?.dataset.name, grip: token && gripOn(token, event) };
});

// From a token's place to the cell of it that was taken hold of, since a large one fills several.
function gripOn({ dataset: { at } }, event) {
  if (!at) return { x: 0, y: 0 };
  const [held, home] = [view.pointAt(event), view.centre(placeOf(at))];
  const cell = view.centre(view.placeAt(held));
  return { x: cell.x - home.x, y: cell.y - home.y };
}

addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last || !gesture || !view) return;
  if (!gesture.dragging && pointers.size === 1 && apart(event, gesture.start) < SLIP) return;
  gesture.dragging = dragged = true;
  view.svg.classList.add("dragging");
  pointers.set(event.pointerId, event);
  const other = [...pointers.values()].find((each) => each !== event);
  if (other) view.zoom(apart(event, other) / (apart(last, other) || 1), view.pointAt(other));
  else if (gesture.name) lift(gesture.name, placeUnder(event, gesture.grip));
  else view.pan(event.clientX - last.clientX, event.clientY - last.clientY);
});

// None outside the map, so that a token let go there stays where it was.
function placeUnder(event, grip) {
  const { left, right, top, bottom } = view.svg.getBoundingClientRect();
  if (event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom) return null;
  const { x, y } = view.pointAt(event);
  return view.placeAt({ x: x - grip.x, y: y - grip.y });
}

function letGo(event) {
  if (!pointers.delete(event.pointerId) || pointers.size) return;
  if (gesture?.dragging && gesture.name && lifted) (event.type === "pointerup" ? putDown : putBack)();
  gesture = null;
  view?.svg.classList.remove("dragging");
}
addEventListener("pointerup", letGo);
addEventListener("pointercancel", letGo);

section.addEventListener("click", (event) => {
  const button = event.target.closest("[data-zoom]");
  if (button) ZOOMS[button.dataset.zoom]();
  else if (dragged && event.detail) event.stopPropagation();
  dragged = false;
});

section.addEventListener(
  "wheel",
  (event) => {
    if (!event.target.closest(".map-view")) return;
    event.preventDefault();
    const pixels = Math.max(-60, Math.min(60, event.deltaY * (event.deltaMode ? 20 : 1)));
    view.zoom(Math.exp(-pixels / 250), view.pointAt(event));
  },
  { passive: false },
);

const subject = (event) => event.target.closest(".token, [data-hex]");
section.addEventListener("pointerover", (event) => describe(subject(event)));
section.addEventListener("pointerleave", () => describe(null));

// Keys

section.addEventListener("focusin", (event) => {
  const element = subject(event);
  const { hex, at = hex } = element?.dataset ?? {};
  if (hex) view.stopAt(element);
  if (at && !gesture) view.reveal(view.centre(placeOf(at)));
  describe(element);
});
section.addEventListener("focusout", () => lifted && !gesture && putBack());

section.addEventListener("keydown", (event) => {
  if (!view || event.ctrlKey || event.metaKey || event.altKey || !answers(event.key, subject(event))) return;
  event.preventDefault();
  event.stopPropagation();
});

function answers(key, element) {
  if (key in ZOOM_KEYS) {
    ZOOMS[ZOOM_KEYS[key]]();
  } else if (key in ARROWS && element) {
    go(element, ARROWS[key]);
  } else if (key === "Escape" && lifted) {
    gesture = null;
    putBack();
  } else if ((key === "Enter" || key === " ") && element) {
    if (lifted) putDown();
    else press(element);
  } else {
    return false;
  }
  return true;
}

// An arrow takes the GM's token along, and otherwise the focus. A new token starts in the middle.
function go({ dataset: { name, hex, at = hex } }, way) {
  const from = lifted?.to ?? (at && placeOf(at));
  const to = from ? view.step(from, way) : view.middle;
  view.reveal(view.centre(to));
  if (name && mayPlace()) lift(name, to);
  else view.cell(to)?.focus();
}
