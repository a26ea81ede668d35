// A job's sentences: editing, confirming, picking a candidate, and moving on by keyboard.

import { allSaved, boxAt, edit, flush, isConfirmed, post, repaint, resolve, rowAt, swapIn } from "./saving.js";
import { complain } from "./site.js";

const UNSAVED = "An edit is not saved yet, so that has to wait.";

const positionOf = (element) => Number(element.closest(".sentence").dataset.position);
const isBox = (element) => element.matches?.(".sentence textarea:not([readonly])");

function focus(box) {
  box.focus({ preventScroll: true });
  box.scrollIntoView({ block: "center" });
}

async function confirmAndGoOn(position) {
  if (!boxAt(position).value.trim()) return complain("Write a translation first.");
  edit(position, { confirm: true, now: true });
  const later = [...document.querySelectorAll(".sentence textarea")].map(positionOf);
  const next = later.find((other) => other > position && !isConfirmed(other));
  if (next !== undefined) focus(boxAt(next));
  else if (await flush()) {
    // Only the server knows what the other pages still need.
    location.assign(`${document.getElementById("result").dataset.next}&after=${position}`);
  }
}

/** Use a candidate, or restore an edit. What was typed is saved first, so that it can come back. */
async function change(button) {
  const position = positionOf(button);
  const fields = { method: button.value };
  if (!(await flush())) return complain(UNSAVED);
  if (rowAt(position).querySelector(".comparison[open]")) fields.open = "on";
  const { status, text, reason } = await post(button.dataset.change, { ...fields, seen: boxAt(position).dataset.revision });
  if (status === 409) return complain("This sentence was changed elsewhere meanwhile. Reload to see it.");
  if (status !== 200) return complain(reason);
  swapIn(text);
  (document.getElementById(button.id) ?? boxAt(position)).focus();
}

document.addEventListener("input", ({ target }) => isBox(target) && edit(positionOf(target)));

document.addEventListener("keydown", (event) => {
  if (!isBox(event.target) || event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  confirmAndGoOn(positionOf(event.target));
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".sentence button");
  if (!button) return;
  const [position, { dataset }] = [positionOf(button), button];
  if (dataset.change) change(button);
  else if (dataset.keep) resolve(position, dataset.keep === "mine");
  else if ("approve" in dataset) confirmAndGoOn(position);
  else if ("reopen" in dataset) edit(position, { now: true });
  else if ("copySource" in dataset) {
    boxAt(position).value = rowAt(position).querySelector(".source").textContent;
    boxAt(position).focus();
    edit(position, { now: true });
  }
});

// Whatever reads the translation, or leaves the page, waits for the edits.

let leaving = false;

async function afterSaving(event, again, mayLeave) {
  if (allSaved() || leaving) return;
  event.preventDefault();
  event.stopPropagation();
  if (!(await flush()) && !mayLeave) return complain(UNSAVED);
  // If they are still not saved, the browser now asks before it leaves.
  leaving = true;
  again();
  leaving = false;
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href], [data-copy]");
  if (link) afterSaving(event, () => link.click(), link.matches("a:not([download])"));
}, true);

addEventListener("submit", (event) => {
  afterSaving(event, () => event.target.requestSubmit(event.submitter), false);
}, true);

// The server replaces sentences as they are translated, perhaps the one being typed in.

let caret = null;

document.addEventListener("htmx:oobBeforeSwap", () => {
  const box = document.activeElement;
  if (isBox(box)) caret = { box, range: [box.selectionStart, box.selectionEnd] };
});

document.addEventListener("htmx:oobAfterSwap", () => {
  repaint();
  if (caret && !caret.box.isConnected) {
    const box = document.getElementById(caret.box.id);
    box?.focus({ preventScroll: true });
    box?.setSelectionRange(...caret.range);
  }
  caret = null;
});

const arrival = document.getElementById(location.hash.slice(1));
if (arrival?.matches("textarea, summary")) requestAnimationFrame(() => focus(arrival));
