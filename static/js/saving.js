// Saving a translator's edits. An edit stays here, and says that it is not saved, until the server
// has it. It is sent again by itself, and it outlasts a reload.

import { keeper, recovered } from "./site.js";

const PAUSE = 400;
const BETWEEN_TRIES = 2000;

const store = keeper(`edits ${document.getElementById("result").dataset.job}`);
const kept = store.read() ?? {};
/** A name for this page, so that its own earlier edit is never taken for somebody else's. */
const windowName = kept.window ?? crypto.getRandomValues(new Uint32Array(3)).join("");
/** By position: the text, whether to confirm it, its address, and the revision that it changes. */
const unsaved = new Map(kept.edits);
/** By position: what was saved last. A part of the page that was made earlier must not undo it. */
const saved = new Map();
const requests = new Map();
const timers = new Map();

export const rowAt = (position) => document.getElementById(`sentence-${position}`);
export const boxAt = (position) => document.getElementById(`edit-${position}`);
export const isConfirmed = (position) =>
  unsaved.get(position)?.confirm ?? rowAt(position).querySelector(".origin")?.dataset.state === "confirmed";

function keep() {
  store.write(unsaved.size ? { window: windowName, edits: [...unsaved] } : null);
}

/** The answer's status and text; status 0 if there was none. */
export async function post(url, fields) {
  // From the cookie, because logging in again in another tab changes the token.
  const token = document.cookie.match(/(?:^|; )icetea_csrf=([^;]*)/)?.[1];
  try {
    const response = await fetch(url, {
      method: "POST",
      body: new URLSearchParams({ window: windowName, ...fields }),
      headers: { "X-CSRFToken": token, "HX-Request": "true" },
      redirect: "error",
      signal: AbortSignal.timeout(15_000),
    });
    const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
    const text = await response.text();
    // A proxy may answer 200 with a page of its own while the site is down.
    if (response.ok && !text.includes("hx-swap-oob")) throw new Error("Not the site's answer");
    return { status: response.status, text, reason: plain ? text : `The server gave error ${response.status}.` };
  } catch {
    return { status: 0, reason: "The server does not answer." };
  }
}

export function swapIn(html) {
  // The answer has the places where the job repeats the sentence, and some are on other pages.
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const row of body.querySelectorAll("li.sentence")) if (!document.getElementById(row.id)) row.remove();
  htmx.swap(document.body, body.innerHTML, { swapStyle: "none" });
  repaint();
}

export function edit(position, { confirm = false, now = false } = {}) {
  const box = boxAt(position);
  const before = unsaved.get(position) ?? { seen: box.dataset.revision };
  unsaved.set(position, { ...before, text: box.value, confirm, url: box.dataset.url });
  keep();
  repaint();
  later(position, now ? 0 : PAUSE);
}

function later(position, delay) {
  clearTimeout(timers.get(position));
  timers.set(position, setTimeout(save, delay, position));
}

/** One request at a time for a sentence, so that an older text cannot arrive last. */
function save(position) {
  const turn = (requests.get(position) ?? Promise.resolve()).then(() => send(position));
  requests.set(position, turn);
  return turn;
}

async function send(position) {
  const sent = unsaved.get(position);
  if (!sent || sent.conflict) return;
  const fields = { translation: sent.text, seen: sent.seen, ...(sent.confirm && { confirm: "on" }) };
  const { status, text, reason } = await post(sent.url, fields);
  const latest = unsaved.get(position);
  if (!latest) return;
  if (status === 200) {
    const answer = new DOMParser().parseFromString(text, "text/html");
    const { revision } = answer.querySelector(".origin").dataset;
    saved.set(position, { text: sent.text, revision });
    if (latest === sent) unsaved.delete(position);
    else Object.assign(latest, { seen: revision, fault: "" });
    recovered();
    if (rowAt(position)) swapIn(text);
  } else if (status === 409) {
    Object.assign(latest, { conflict: text, fault: "Not saved: choose which wording to keep." });
  } else if (status === 400) latest.fault = `Not saved. ${reason}`;
  else if (status === 404) latest.fault = "Not saved: this translation was deleted, or you may no longer revise it.";
  else {
    latest.fault = `Not saved. ${reason} Trying again…`;
    later(position, BETWEEN_TRIES);
  }
  keep();
  repaint();
}

/** Whether every edit is saved, after one more try. */
export async function flush() {
  await Promise.all([...unsaved.keys()].map(save));
  return unsaved.size === 0;
}

export const allSaved = () => unsaved.size === 0;

/** Answer a conflict: keep this page's wording, or take the other. */
export function resolve(position, mine) {
  const [box, note] = [boxAt(position), rowAt(position).querySelector(".conflict")];
  const { revision, state } = note.firstElementChild.dataset;
  box.dataset.revision = revision;
  box.focus();
  if (!mine) {
    box.select();
    // Unlike setting the value, this can be undone with Ctrl+Z.
    document.execCommand("insertText", false, note.querySelector(".theirs").textContent);
  }
  unsaved.delete(position);
  note.replaceChildren();
  edit(position, { confirm: !mine && state === "confirmed", now: true });
}

/** Lay what this page knows over what the server sent. */
export function repaint() {
  for (const [position, { text, revision }] of saved) {
    const box = boxAt(position);
    if (!box || Number(box.dataset.revision) >= Number(revision)) continue;
    box.dataset.revision = revision;
    if (box.value !== text && !unsaved.has(position)) box.value = text;
  }
  for (const row of document.querySelectorAll(".unsaved")) row.classList.remove("unsaved");
  const elsewhere = [];
  for (const [position, { text, fault, conflict }] of unsaved) {
    const [box, row] = [boxAt(position), rowAt(position)];
    if (fault && !box) elsewhere.push(position + 1);
    if (!box) continue;
    if (box.value !== text) box.value = text;
    row.classList.toggle("unsaved", Boolean(fault));
    row.querySelector(".saved").textContent = fault || "Saving…";
    const note = row.querySelector(".conflict");
    if (conflict && !note.firstElementChild) note.innerHTML = conflict;
  }
  const note = document.getElementById("unsaved-elsewhere");
  note.hidden = !elsewhere.length;
  note.textContent = `Not saved: your edit of sentence ${elsewhere.join(", ")}, which is not on this page.`;
}

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
addEventListener("online", flush);
repaint();
flush();
