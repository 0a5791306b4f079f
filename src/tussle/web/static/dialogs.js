// The one dialog, the messages, and the forms that post somewhere other than the fight.

import { on, when } from "./dom.js";
import { keepDrafts, restoreDraft } from "./drafts.js";
import { read } from "./forms.js";
import { morphInside } from "./morph.js";
import { address, ask, keepAsking, NoAnswer } from "./server.js";

export const dialog = document.querySelector("#dialog");
const toast = document.querySelector("#toast");
const PATIENCE = 15_000; // ms
const drafts = new Map(); // by address
let source, fading;
let typedIn = false;
let outOfDate = false;
let refreshing = new AbortController();

export function say(message) {
  const place = dialog.open ? dialog.querySelector(":scope > .problem") : toast;
  place.textContent = message;
  place.classList.remove("calm");
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), 5000 + 50 * message.length);
  return place;
}

export const complain = (error) => say(error.message);
export const reassure = (message) => say(message).classList.add("calm");

// A dialog that was left with something typed in it opens again as it was.
export async function open(path, query) {
  const url = address(path, query).href;
  let html;
  try {
    html = await ask(url, {}, undefined, { patience: PATIENCE });
  } catch (error) {
    return complain(error);
  }
  refreshing.abort();
  if (typedIn) {
    drafts.set(source, document.createDocumentFragment());
    drafts.get(source).append(...dialog.childNodes);
  }
  typedIn = drafts.has(url);
  dialog.replaceChildren(...(drafts.get(url)?.childNodes ?? []));
  drafts.delete(url);
  morphInside(dialog, html);
  source = url;
  restoreDraft(url, dialog);
  dialog.querySelector(":scope > .problem").textContent = "";
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  (dialog.querySelector("[autofocus]") ?? dialog.querySelector("h2")).focus();
  dialog.dispatchEvent(new Event("filled"));
}

keepDrafts(() => (typedIn ? [...drafts, [source, dialog]] : [...drafts]));

// Draws the open dialog again, around what is typed in it and what it is saying.
async function refresh() {
  refreshing.abort();
  refreshing = new AbortController();
  function onFailure(error) {
    outOfDate = true;
    say(error instanceof NoAnswer ? "This may be out of date. Trying again…" : error.message);
  }
  const html = await keepAsking(source, {}, { signal: refreshing.signal, onFailure });
  if (html === null) return;
  morphInside(dialog, html);
  if (outOfDate) say("");
  outOfDate = false;
}

// What to do once a control's work is done: its dialog closes, unless `data-stay` says to go on.
// Its form is then cleared, but for what is `data-sticky`.
// It is worked out at the tap, since the redraw that follows may take the control away.
export function afterwards(control) {
  if (!dialog.contains(control)) return () => {};
  const [url, stays] = [source, control.closest("[data-stay]")];
  const form = control.type === "submit" ? control.form : null;
  return async () => {
    if (url !== source) return drafts.delete(url);
    if (!stays) {
      typedIn = false;
      return dialog.close();
    }
    const sticky = form ? [...form.querySelectorAll("[data-sticky]")].map((each) => [each, each.value]) : [];
    form?.reset();
    for (const [each, value] of sticky) each.value = value;
    await refresh();
    form?.querySelector("[autofocus]")?.focus();
  };
}

dialog.addEventListener("close", () => dialog.open || refreshing.abort());
dialog.addEventListener("input", () => (typedIn = true));
when("redrawn", () => dialog.open && dialog.querySelector("[data-live]") && refresh());

on("click", "[data-open]:not([data-with-selection])", async (button, event) => {
  event.preventDefault();
  button.toggleAttribute("data-sending", true);
  await open(button.dataset.open);
  button.toggleAttribute("data-sending", false);
});
on("click", "[data-close]", () => dialog.close());
on("mousedown", "dialog", (_, event) => {
  const box = dialog.getBoundingClientRect();
  const outside = event.x < box.left || event.x > box.right || event.y < box.top || event.y > box.bottom;
  if (event.target === dialog && outside) dialog.close();
});
on("click", "#toast", () => (toast.textContent = ""));

on("click", "[data-copy]", async (button) => {
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    reassure("The link is copied.");
  } catch {
    // Browsers keep the clipboard from plain HTTP, so offer the text itself.
    const fold = button.closest("li").querySelector("details");
    fold.open = true;
    fold.querySelector("input").select();
  }
});

let posting = false;
on("submit", "form[data-post]", async (form, event) => {
  event.preventDefault();
  const { post, then, done, confirm: question } = form.dataset;
  if (posting || (question && !confirm(question))) return;
  posting = true;
  const finish = afterwards(event.submitter ?? form);
  try {
    await ask(post, {}, await read(form, event.submitter));
    if (then) {
      typedIn = false;
      return location.assign(then);
    }
    await finish();
    if (done) reassure(done);
  } catch (error) {
    complain(error);
  }
  posting = false;
});
addEventListener("pageshow", (event) => event.persisted && location.reload());
