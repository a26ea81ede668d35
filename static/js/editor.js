// The editor: keeps marks and choices in step with the text while the server catches up.

import { keeper, say } from "./site.js";

const file = document.getElementById("file");
const text = document.getElementById("text");
const count = document.getElementById("count");
const stale = document.getElementById("stale");
const { shared, confidential } = text.form.elements;
const overlay = () => document.getElementById("overlay");

// The server counts code points, where JavaScript's own lengths count UTF-16 units.
const points = (string) => [...string];

/** What replaced what: `before[from:to]` became `shift` code points longer. */
function change(before, after) {
  const shortest = Math.min(before.length, after.length);
  let from = 0;
  let tail = 0;
  while (from < shortest && before[from] === after[from]) from++;
  while (tail < shortest - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, shift: after.length - before.length };
}

/** Where something that stood at `start` stands now, or null if the change touched it. */
function moved(start, length, { from, to, shift }) {
  if (start + length <= from) return start;
  return start >= to ? start + shift : null;
}

function moveMarks(after, edit) {
  const pieces = document.createDocumentFragment();
  let done = 0;
  for (const mark of overlay().querySelectorAll("mark")) {
    const length = points(mark.textContent).length;
    const start = moved(Number(mark.dataset.start), length, edit);
    if (start === null) continue;
    mark.dataset.start = start;
    pieces.append(after.slice(done, start).join(""), mark);
    done = start + length;
  }
  overlay().replaceChildren(pieces, after.slice(done).join(""));
}

function moveChoices(edit) {
  const field = document.getElementById("choices");
  const bare = (string) => string.replaceAll(".", "").toUpperCase();
  const words = bare(text.value);
  const choices = JSON.parse(field.value || "[]").flatMap((choice) => {
    if (choice.start === null) return words.includes(bare(choice.abbreviation)) ? [choice] : [];
    const start = moved(choice.start, choice.abbreviation.length, edit);
    return start === null ? [] : [{ ...choice, start }];
  });
  field.value = JSON.stringify(choices);
}

function follow() {
  const after = points(text.value);
  if (overlay().textContent !== text.value) {
    const edit = change(points(overlay().textContent), after);
    moveMarks(after, edit);
    moveChoices(edit);
  }
  count.textContent = after.length.toLocaleString("en");
  count.classList.toggle("over", after.length > Number(count.dataset.limit));
}

text.addEventListener("input", follow);

// Another text in place of all of this one starts with no choices, however alike the two are.
text.addEventListener("beforeinput", ({ inputType, data }) => {
  const outside = text.value.slice(0, text.selectionStart) + text.value.slice(text.selectionEnd);
  const replaced = !inputType.startsWith("history") && !outside.trim() && data !== text.value;
  if (replaced) document.getElementById("choices").value = "";
});

text.form.addEventListener("change", ({ target }) => {
  if (["ranker", "glossary", "field"].includes(target.name)) htmx.trigger(text, "analyse");
});

function upload() {
  const limit = Number(file.dataset.limit);
  if (file.files[0]?.size > limit) {
    say(`This file is over the limit of ${limit / 1e6} MB.`);
    file.value = "";
  } else if (file.files.length) text.form.requestSubmit();
}

file.addEventListener("change", upload);
text.form.addEventListener("dragover", (event) => event.preventDefault());
text.form.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  file.files = event.dataTransfer.files;
  upload();
});

// While the user types, the server takes a quick look. The full one follows when they pause.

let fullLook;
let lastAnswer;

text.addEventListener("input", () => (clearTimeout(fullLook), (lastAnswer = null)));

text.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.triggeringEvent?.type === "input") detail.parameters.quick = "on";
});

text.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const asked = detail.requestConfig.parameters;
  const answersAnOlderText = asked.text !== text.value;
  if (answersAnOlderText || detail.serverResponse === lastAnswer) detail.shouldSwap = false;
  if (answersAnOlderText) return;
  lastAnswer = asked.quick ? detail.serverResponse : null;
  if (asked.quick) fullLook = setTimeout(() => htmx.trigger(text, "analyse"), 300);
  // The marks are about to be replaced, perhaps the one that has the focus.
  const start = overlay().contains(document.activeElement) && document.activeElement.dataset.start;
  if (start) setTimeout(() => overlay().querySelector(`[data-start="${start}"]`)?.focus());
});

// An answer that is still on its way knows nothing of a choice made meanwhile.
document.getElementById("inspector").addEventListener("htmx:beforeRequest", ({ target }) => {
  if (!target.matches("form")) return;
  clearTimeout(fullLook);
  htmx.trigger(text, "htmx:abort");
});

text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) text.form.requestSubmit();
});

for (const button of document.querySelectorAll("[data-example]")) {
  button.addEventListener("click", () => {
    document.getElementById("choices").value = "";
    text.focus();
    text.select();
    // Unlike setting the value, this can be undone with Ctrl+Z.
    document.execCommand("insertText", false, button.dataset.example);
  });
}

// The report follows the highlighting while it is open, and each of its places can be selected.

const report = document.getElementById("report");
const renewReport = () => report.open && htmx.trigger(report, "report");
report.addEventListener("toggle", renewReport);
document.addEventListener("htmx:oobAfterSwap", ({ target }) => target.id === "chips" && renewReport());

report.addEventListener("click", ({ target }) => {
  if (!target.dataset.place) return;
  const start = points(text.value).slice(0, target.dataset.place).join("").length;
  const mark = overlay().querySelector(`[data-start="${target.dataset.place}"]`);
  text.focus();
  text.setSelectionRange(start, start + (mark?.textContent ?? text.value.slice(start).match(/\S*/)[0]).length);
  mark?.scrollIntoView({ block: "center" });
});

// Keeping the draft. Its options go with it, or a confidential text would come back unticked.

const draft = keeper(`draft ${text.form.elements.job.value}`);
const controls = () => [...text.form.querySelectorAll("#text, #choices, select, [type=checkbox]")];
const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);
const values = () => Object.fromEntries(controls().map((control) => [control.name, valueOf(control)]));
const served = values();

function keep() {
  const now = values();
  const differs = (name) => now[name] !== served[name];
  const changed = Object.keys(now).filter((name) => name !== "choices" && differs(name));
  draft.write((changed.length || "refused" in text.form.dataset) && now.text.trim() ? now : null);
  shared.disabled = confidential.checked;
  if (!stale) return;
  stale.hidden = !changed.some((name) => name !== "shared");
  document.body.classList.toggle("stale", differs("text"));
}

async function restore(kept) {
  const set = (control) => {
    const value = kept[control.name];
    if (control.type === "checkbox") control.checked = Boolean(value);
    else if (!control.options || [...control.options].some((o) => o.value === value)) control.value = value;
  };
  controls().forEach(set);
  overlay().textContent = text.value;
  if (kept.language === served.language && kept.engine === served.engine) return;
  // The engines on offer, and the note on where the text goes, depend on these two.
  const asked = new URLSearchParams({ language: kept.language, engine: kept.engine });
  await htmx.ajax("GET", `${document.querySelector(".options").getAttribute("hx-get")}?${asked}`, { swap: "none" });
}

for (const name of ["input", "change", "htmx:afterSettle"]) document.addEventListener(name, keep);

// A job's page shows that the server has the text, so the draft that it was sent from is done with.
const sending = keeper("sending");
text.form.addEventListener("submit", () => sending.write({ job: text.form.elements.job.value }));
if (stale && sending.read()) {
  const from = keeper(`draft ${sending.read().job}`);
  if (from.read()?.text === served.text && from.read()?.language === served.language) from.write(null);
  if (matchMedia("(max-width: 720px)").matches) stale.parentElement.scrollIntoView();
}
sending.write(null);

addEventListener("pageshow", ({ persisted }) => {
  file.value = "";
  const kept = draft.read();
  if (kept && !persisted && !("refused" in text.form.dataset)) restore(kept);
  follow();
  shared.disabled = confidential.checked;
  if (!persisted) keep();
  // A refused text, or one that was put back, comes without its marks.
  if (text.value && !overlay().querySelector("mark")) htmx.trigger(text, "analyse");
});
