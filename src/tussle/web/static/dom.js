// Finding elements, and hearing and telling of events.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

// Calls `handler` for events within an element that matches `selector`.
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  });
}

// The page's own events, by which one script tells the others what has changed.
export const fire = (type, detail = null) => document.dispatchEvent(new CustomEvent(type, { detail }));
export const when = (type, handler) => document.addEventListener(type, (event) => handler(event.detail));

export const pause = (milliseconds) => new Promise((go) => setTimeout(go, milliseconds));
export const isShown = (element) => element.getClientRects().length > 0;

// What is drawn in SVG has no `click`.
export const press = (element) => element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));

// As a search compares it, with no case or accents.
export const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
