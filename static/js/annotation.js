// The deck of mentions. An answer shows the next card at once and is saved behind it, in order.

import { complain as show, recovered } from "./site.js";

const deck = document.getElementById("deck");
const undo = document.getElementById("undo");
const token = undo.elements.csrfmiddlewaretoken.value;

/** Answers on their way. The cards that they cover must not come back meanwhile. */
const unsaved = new Set();
/** Requests under way that will put another card on top, so keys must not answer this one. */
let turning = 0;
let line = Promise.resolve();

const cardsOf = (parent) => [...parent.querySelectorAll(".task")];
const current = () => deck.querySelector(".task");

class Refusal extends Error {}

async function request(url, body) {
  body?.set("csrfmiddlewaretoken", token);
  const response = await fetch(url, { method: body ? "POST" : "GET", body, redirect: "manual" });
  const text = await response.text();
  if (response.ok) return text;
  let message = `That did not work (error ${response.status}). Try again.`;
  if (response.headers.get("Content-Type")?.startsWith("text/plain")) message = text;
  if (response.type === "opaqueredirect") message = "You are logged out. Log in again.";
  throw Object.assign(new Refusal(message), { gone: response.status === 410 });
}

function complain(error) {
  show(error instanceof Refusal ? error.message : "The server does not answer. Nothing was saved.");
}

function inTurn(work) {
  line = line.then(work).catch(complain);
  return line;
}

function centre(card) {
  const [passage, mark] = [card.querySelector(".passage"), card.querySelector("mark")];
  if (mark) passage.scrollTop = mark.offsetTop - passage.clientHeight / 2;
}

function arrive() {
  const card = deck.firstElementChild;
  card.focus({ preventScroll: true });
  if (card.getBoundingClientRect().top < 0) card.scrollIntoView();
  centre(card);
}

/** Take in the server's cards. The one being read stays, unless another is to go first. */
function deal(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const [before, shown] = [deck.firstElementChild, current()];
  const waiting = cardsOf(fresh).filter((card) => ![...unsaved].some((covers) => covers(card)));
  const first = waiting.find((card) => "first" in card.dataset);
  const kept = shown && shown.id !== first?.id && (turning === 0 || waiting.some((c) => c.id === shown.id));
  for (const card of [...deck.children]) if (!(kept && card === shown)) card.remove();
  if (first) deck.prepend(first);
  deck.append(...waiting.filter((card) => card !== first && !(kept && card.id === shown.id)));
  deck.append(fresh.getElementById("end"));
  document.getElementById("tally").replaceWith(fresh.getElementById("tally"));
  document.getElementById("said").textContent = fresh.getElementById("said").textContent;
  if (deck.firstElementChild !== before) arrive();
}

function answer(form, submitter) {
  const card = form.closest(".task");
  const body = new FormData(form, submitter);
  const typed = "own" in submitter.dataset;
  if (typed && !body.get("own").trim()) return form.elements.own.focus();
  if (typed) body.set("wording", body.get("own"));
  const namesake = (other) => other.dataset.key === card.dataset.key;
  const sameText = (other) => other.dataset.text === card.dataset.text;
  // A typed expansion joins the options of its abbreviation, so those cards are dealt anew.
  const covers = (other) =>
    other.id === card.id || (namesake(other) && (typed || (body.has("everywhere") && sameText(other))));
  unsaved.add(covers);
  for (const other of cardsOf(deck).filter(covers)) other.remove();
  arrive();
  inTurn(async () => {
    try {
      deal(await request(form.action, body).finally(() => unsaved.delete(covers)));
      recovered();
    } catch (error) {
      complain(error);
      if (error.gone) return deal(await request(undo.dataset.next, new FormData()));
      deck.prepend(card);
      arrive();
    }
  });
}

/** Undo, or mark a missed mention. */
function turn(url, body) {
  turning += 1;
  inTurn(async () => (deal(await request(url, body)), recovered())).then(() => (turning -= 1));
}

function markMissed(card) {
  const form = card.querySelector("form.missed");
  const words = card.querySelector(".words");
  const selection = getSelection();
  const range = selection.rangeCount ? selection.getRangeAt(0) : null;
  if (!range?.toString().trim() || !words.contains(range.startContainer)) {
    form.hidden = false;
    return form.elements.word.focus();
  }
  const before = new Range();
  before.setStart(words, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const body = new FormData();
  body.set("word", range.toString());
  // The server counts code points, and a string's length counts an emoji twice.
  body.set("near", Number(words.dataset.offset) + [...before.toString()].length);
  selection.removeAllRanges();
  turn(form.action, body);
}

async function widen(button) {
  const card = button.closest(".task");
  const passage = card.querySelector(".passage");
  passage.innerHTML = await request(button.dataset.wider);
  button.remove();
  passage.focus();
  centre(card);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("#undo, .task form")) return;
  event.preventDefault();
  if (!form.matches(".answers")) {
    turn(form.action, new FormData(form));
    if (form !== undo) line.then(() => current() !== form.closest(".task") && (form.hidden = true));
  } else if (!turning) answer(form, event.submitter);
});

deck.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // The second half of a double click would land on the next card.
  if (button && event.detail > 1) event.preventDefault();
  else if (button?.matches("[data-missed]")) markMissed(current());
  else if (button?.matches("[data-wider]")) widen(button).catch(complain);
});

function whileTyping(event) {
  const field = event.target;
  if (event.key === "Enter" && field.name === "own" && !event.isComposing) {
    // Left alone, Enter would press the form's first button: the first expansion.
    event.preventDefault();
    field.form.querySelector("[data-own]").click();
  } else if (event.key === "Escape") {
    if (field.name === "word") field.form.hidden = true;
    current().focus();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches('input[type="text"]')) return whileTyping(event);
  if (event.key === "Enter" && event.target.name === "everywhere") return event.preventDefault();
  // The key's place stands in for its letter on an Arabic layout, and for its digit on a French one.
  const latin = /^[a-z\d]$/i.test(event.key);
  const key = (latin ? event.key : (event.code.match(/^(?:Key|Digit)(.)$/)?.[1] ?? "")).toLowerCase();
  const selector = `[aria-keyshortcuts="${key}"]`;
  const control = current()?.querySelector(selector) ?? undo.querySelector(selector);
  if (!control) return;
  event.preventDefault();
  if (control.type === "text") control.focus();
  else if (!event.repeat) control.click();
});

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
addEventListener("pagehide", () => {
  if (undo.dataset.leave) navigator.sendBeacon(undo.dataset.leave, new FormData(undo));
});

arrive();
