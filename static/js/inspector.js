// The dialog that shows a mention's possible expansions, and takes the user's choice. It also steps
// through a text's doubts, one after another.

import { say } from "./site.js";

const inspector = document.getElementById("inspector");
const GAP = 8;
const LEAST_HEIGHT = 380;
/** Finds the element that gets the focus back. The one that opened the dialog is often replaced. */
let opener;
/** While settling: the values that ask for the next doubt. */
let settling = null;
let loading = false;

async function load(url, values) {
  loading = true;
  try {
    await htmx.ajax("POST", url, { source: inspector, target: inspector, values });
  } finally {
    loading = false;
  }
}

const about = (element) => (element.closest("[data-of-job]") ? { of_job: "on" } : {});

async function open(element) {
  const values = { start: element.dataset.start, ...about(element) };
  if ("everywhere" in element.dataset) values.everywhere = "on";
  opener = `#${element.closest("[id]").id} [data-start="${element.dataset.start}"]`;
  settling = null;
  const place = element.getBoundingClientRect();
  inspector.replaceChildren();
  inspector.className = "";
  await load(inspector.dataset.url, values);
  if (!inspector.firstElementChild) return;
  // Under the mention where there is room, so that its sentence stays in view.
  const below = innerHeight - place.bottom - 2 * GAP;
  inspector.style.maxHeight = below >= LEAST_HEIGHT ? `min(36rem, ${below}px)` : "";
  inspector.showModal();
  const { width, height } = inspector.getBoundingClientRect();
  const within = (wanted, room) => `${Math.max(GAP, Math.min(wanted, room - GAP))}px`;
  inspector.style.left = within(place.left, innerWidth - width);
  inspector.style.top = within(place.bottom + GAP, innerHeight - height);
}

function startSettling(button) {
  opener = "of_job" in about(button) ? ".sentence textarea, #download" : "#translate";
  settling = { skipped: 0, ...about(button) };
  inspector.replaceChildren();
  inspector.className = "settling";
  inspector.style.cssText = "";
  nextDoubt();
}

async function nextDoubt() {
  await load(inspector.dataset.settleUrl, settling);
  if (inspector.firstElementChild) {
    if (!inspector.open) inspector.showModal();
    inspector.querySelector("[autofocus]")?.focus();
  } else if (inspector.open) {
    say(settling.skipped ? `That was the last. You skipped ${settling.skipped}.` : "All doubts are settled.", 4);
    inspector.close();
  }
}

document.addEventListener("click", ({ target }) => {
  const mention = target.closest("[data-start]");
  if (mention) open(mention);
  else if (target.closest("[data-settle]")) startSettling(target.closest("[data-settle]"));
  else if (target === inspector || target.closest("[data-close]")) inspector.close();
  else if (target.closest("[data-skip]") && !loading) {
    settling.skipped += 1;
    nextDoubt();
  }
});

function shortcut(event) {
  // The key's place stands in for its letter on an Arabic layout, and for its digit on a French one.
  const latin = /^[a-z\d]$/i.test(event.key);
  const key = (latin ? event.key : (event.code.match(/^(?:Key|Digit)(.)$/)?.[1] ?? "")).toLowerCase();
  const control = inspector.querySelector(`[aria-keyshortcuts="${key}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.type === "text") control.focus();
  else if (!event.repeat) control.click();
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.type === "text";
  if (event.target.matches("mark[data-start]") && [" ", "Enter"].includes(event.key)) {
    event.preventDefault();
    open(event.target);
  } else if (typing && inspector.contains(event.target) && event.key === "Enter") {
    // Otherwise Enter would press the form's first button, which is another expansion.
    event.preventDefault();
    event.target.closest(".row").querySelector("button").click();
  } else if (inspector.open && !typing && !(event.ctrlKey || event.metaKey || event.altKey)) shortcut(event);
});

// One answer at a time: a second key would answer for a doubt that is not on the screen yet.
inspector.addEventListener("htmx:confirm", (event) => {
  if (event.target.matches("form") && (loading || inspector.querySelector(".htmx-request"))) event.preventDefault();
});

inspector.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.elt.matches("form")) return;
  if (detail.successful && settling) nextDoubt();
  else if (detail.successful || !detail.xhr.status) inspector.close();
  // The page's own message would be behind the dialog.
  else inspector.querySelector("[role=alert]").textContent = document.getElementById("toast").textContent;
});

inspector.addEventListener("close", () => {
  const sentence = opener.startsWith(".sentence") && document.querySelector(".sentence textarea");
  (sentence || document.querySelector(opener))?.focus();
});
