// What is half typed outlives a reload. It stays in this tab, and is for this fight and seat alone.

import { $, $$ } from "./dom.js";
import { touched } from "./forms.js";

const { fight = "", player = "" } = $("#state")?.dataset ?? {};
const SHELF = `drafts ${fight} ${player}`;
const KEPT = "textarea, select, input:not([type=file], [type=hidden], [type=password])";

const unclaimed = new Map(withStorage(() => JSON.parse(sessionStorage.getItem(SHELF))));
const sources = [];

// A browser may have none, or no room for a long paste. Then a reload just starts afresh.
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

const isTick = ({ type }) => type === "checkbox";

// Each with a key that finds it again when the page is drawn anew.
function controlsIn(element) {
  const seen = new Map();
  return $$(KEPT, element).map((control) => {
    const name = `${control.type} ${control.name} ${isTick(control) ? control.value : ""}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return [`${name} ${seen.get(name)}`, control];
  });
}

function typedIn(element) {
  const changed = controlsIn(element).filter(([, control]) => touched(control));
  return changed.map(([key, control]) => [key, isTick(control) ? control.checked : control.value]);
}

// `source` gives pairs of a name and an element, as the page is left.
export const keepDrafts = (source) => sources.push(source);

// Fills in an element as the one of that name was left, once.
export function restoreDraft(name, element) {
  const draft = new Map(unclaimed.get(name));
  unclaimed.delete(name);
  for (const [key, control] of controlsIn(element)) {
    if (!draft.has(key)) continue;
    control[isTick(control) ? "checked" : "value"] = draft.get(key);
    control.closest("details")?.setAttribute("open", "");
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function save() {
  const drafts = sources.flatMap((source) => source()).map(([name, element]) => [name, typedIn(element)]);
  const all = JSON.stringify([...unclaimed, ...drafts.filter(([, draft]) => draft.length)]);
  withStorage(() => sessionStorage.removeItem(SHELF));
  withStorage(() => sessionStorage.setItem(SHELF, all));
}

addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save); // a phone drops a tab that is out of sight, unannounced
