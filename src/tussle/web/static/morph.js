// Changes an element in place to match new HTML, so that focus, scrolling, open folds and
// half-typed answers survive a redraw.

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
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const chosen = old.nodeName === "SELECT" ? fresh.value : null;
  matchChildren(old, fresh);
  if (chosen !== null) old.value = chosen;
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
