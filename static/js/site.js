// What every page does: messages about failed requests, confirmations, copying, and keeping
// what was typed.

const toast = document.getElementById("toast");
let timer;
let complaining = false;

export function say(message, seconds = 8) {
  toast.textContent = message;
  complaining = false;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.textContent = ""), seconds * 1000);
}

/** A message about a failure, which goes as soon as a later request succeeds. */
export function complain(message) {
  say(message);
  complaining = true;
}

export function recovered() {
  if (complaining) toast.textContent = "";
  complaining = false;
}

/**
 * What was typed and is not on the server yet. It lasts as long as this tab, through reloads and
 * visits to other pages, and belongs to whoever is logged in.
 */
export function keeper(name) {
  const key = `icetea ${document.body.dataset.user} ${name}`;
  return {
    read: () => JSON.parse(sessionStorage.getItem(key)),
    write(value) {
      try {
        if (value) sessionStorage.setItem(key, JSON.stringify(value));
        else sessionStorage.removeItem(key);
      } catch {
        say("The browser has no room to keep what you typed. Stay on this page until it is saved.");
      }
    },
  };
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  // A poll's success says nothing about the request that failed.
  const poll = detail.requestConfig.verb === "get" || "quiet" in detail.elt.dataset;
  if (detail.successful && !poll) recovered();
});

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const forPeople = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  complain(forPeople ? xhr.responseText : `That did not work (error ${xhr.status}). Try again.`);
});

document.addEventListener("htmx:sendError", () => {
  complain("The server does not answer. What you typed is still here.");
});

/** Forms that were sent a moment ago. The second half of a double click must not send them again. */
const sent = new WeakSet();

// On the window, so that it comes after every listener that may stop the form.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  const question = form.dataset.confirm;
  if (sent.has(form) || (question && !confirm(question))) return event.preventDefault();
  if ("logOut" in form.dataset) sessionStorage.clear();
  if (form.method !== "post") return;
  sent.add(form);
  setTimeout(() => sent.delete(form), 3000);
  addEventListener("pageshow", () => sent.delete(form), { once: true });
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
