// From a form to the JSON that it stands for.
//
// A control's name is a path: "sheet/items/#0/name" is sheet.items[0].name. `data-base` on the form
// and on the button pressed gives the fixed parts. With `data-changes`, only what was touched goes.

import { $$, on } from "./dom.js";
import { ask } from "./server.js";

const words = (text) => text.replace(/\s*=\s*/g, "=").split(/[\s,]+/).filter(Boolean);

const READERS = {
  number: (control) => Number(control.value),
  amount: ({ value }) => (/^\s*\d{1,9}\s*$/.test(value) ? Number(value) : value),
  flag: (control) => control.checked,
  words: (control) => words(control.value),
  pairs: (control) => {
    const pairs = control.value.split(/,|\s+(?=[\w-]+\s*=)/).map((pair) => pair.split("="));
    return Object.fromEntries(pairs.map(([name, value = ""]) => [name.trim(), value.trim()]));
  },
};

export function touched(control) {
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  if (!control.options) return control.value !== control.defaultValue;
  const first = [...control.options].findIndex((option) => option.defaultSelected);
  return control.selectedIndex !== Math.max(0, first);
}

function given(control) {
  return control.type === "checkbox" ? control.dataset.as || control.checked : control.value !== "";
}

function put(object, [step, ...rest], value) {
  const key = step.startsWith("#") ? Number(step.slice(1)) : decodeURIComponent(step);
  if (!rest.length) object[key] = value;
  else put((object[key] ??= rest[0].startsWith("#") ? [] : {}), rest, value);
}

// Closes the gaps in lists, and drops an entry whose name was left blank.
function tidied(value) {
  if (Array.isArray(value)) return value.filter((entry) => entry?.name !== "").map(tidied);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, tidied(each)]));
}

export async function read(form, button) {
  const base = (element) => JSON.parse(element?.dataset.base ?? "{}");
  const json = base(form);
  let controls = [...form.elements].filter((control) => control.name && !control.disabled);
  if ("changes" in form.dataset) {
    // A list goes whole, or not at all. But a creature's sheet is in the base, and takes each change alone.
    const field = (control) => (control.closest("[data-creature]") ? control.name : control.name.split("/", 2).join("/"));
    const changed = new Set(controls.filter((each) => touched(each) || "always" in each.dataset).map(field));
    // Under a new name an item keeps nothing, so its other fields go too.
    const renamed = (control) => {
      const name = control.closest("[data-goes-with]")?.dataset.goesWith;
      return changed.has(name) && form.elements[name].value.trim() !== "";
    };
    controls = controls.filter((control) => changed.has(field(control)) || renamed(control));
  } else {
    controls = controls.filter(given);
  }
  for (const control of controls) {
    put(json, control.name.split("/"), READERS[control.dataset.as]?.(control) ?? control.value);
  }
  const rules = form.querySelector("[data-rules]")?.files[0];
  if (rules) json.rules = { ...json.rules, ...JSON.parse(await ask("/api/read/rules", {}, rules)) };
  return tidied({ ...json, ...base(button) });
}

// A control that `data-needs` another can be filled in only once that one is.
on("input", "form", (form) => {
  for (const control of $$("[data-needs]", form)) control.disabled = !form.elements[control.dataset.needs].value;
});

// Several alike are NPCs, as they are in a roster, unless the GM then says otherwise.
on("input", "[data-command=add] [name=count]", ({ form, valueAsNumber }) => {
  const playedBy = form.elements["sheet/npc"];
  if (playedBy && valueAsNumber > 1) playedBy.value = "yes";
});
