// The editor: keeps marks and choices in step with the text while the server catches up.

import { say } from "./site.js";

const file = document.getElementById("file");
const text = document.getElementById("text");
const count = document.getElementById("count");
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
  const everythingReplaced = edit.from === 0 && edit.to + edit.shift === points(text.value).length;
  const choices = JSON.parse(field.value || "[]").flatMap((choice) => {
    if (choice.start === null) return everythingReplaced ? [] : [choice];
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

text.form.addEventListener("change", ({ target }) => {
  if (["ranker", "glossary"].includes(target.name)) htmx.trigger(text, "analyse");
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

text.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const answersAnOlderText = detail.requestConfig.parameters.text !== text.value;
  if (answersAnOlderText) detail.shouldSwap = false;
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

// A refused text, or one that the browser put back, comes without its marks.
addEventListener("pageshow", () => {
  file.value = "";
  follow();
  if (text.value && !overlay().querySelector("mark")) htmx.trigger(text, "analyse");
});
