// Changes an element in place to match new HTML, so that focus, scrolling, open folds and
// half-typed answers survive a redraw. An element is the same one if its `id` and `data-id` are.
// Its `data-own` lists the attributes that a script looks after, and may list "children".

import { touched } from "./forms.js";

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  match(element, template.content.firstElementChild);
}

export function morphInside(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  matchChildren(element, template.content);
}

const identity = (node) => `${node.nodeName} ${node.id ?? ""} ${node.dataset?.id ?? ""}`;

function match(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const own = ["open", "data-sending", ...(fresh.dataset.own?.split(" ") ?? [])];
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (own.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  if (old.nodeName === "SELECT") matchOptions(old, fresh);
  else if (!own.includes("children")) matchChildren(old, fresh);
}

// What was picked stays picked for as long as it is offered.
function matchOptions(old, fresh) {
  const offered = [...fresh.options].some((option) => option.value === old.value);
  const chosen = (touched(old) || "sticky" in old.dataset) && offered ? old.value : fresh.value;
  matchChildren(old, fresh);
  old.value = chosen;
}

function matchChildren(old, fresh) {
  const unused = new Map();
  for (const node of old.childNodes) {
    if (!unused.has(identity(node))) unused.set(identity(node), []);
    unused.get(identity(node)).push(node);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const kept = unused.get(identity(node))?.shift();
    if (kept) match(kept, node);
    return kept ?? node;
  });
  for (const nodes of unused.values()) nodes.forEach((node) => node.remove());

  // Moving an element would drop its focus, so the others move around that one.
  let next = old.firstChild;
  for (const node of wanted) {
    if (node.parentNode === old && node.contains(document.activeElement)) {
      while (next !== node) {
        const passed = next;
        next = next.nextSibling;
        passed.remove();
      }
    }
    if (node === next) next = next.nextSibling;
    else old.insertBefore(node, next);
  }
}
