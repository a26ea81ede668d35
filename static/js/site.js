// What every page does: messages about failed requests, confirmations, and copying.

const toast = document.getElementById("toast");
let timer;

export function say(message, seconds = 8) {
  toast.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.textContent = ""), seconds * 1000);
}

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const forPeople = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  say(forPeople ? xhr.responseText : `That did not work (error ${xhr.status}). Try again.`);
});

document.addEventListener("htmx:sendError", () => {
  say("The server does not answer. What you typed is still here.");
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = document.querySelector(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(source.textContent);
    say("Copied.", 2);
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP.
    getSelection().selectAllChildren(source);
    say("Selected. Press Ctrl+C to copy.");
  }
});
