// The dialog that shows a mention's possible expansions, and takes the user's choice.

const inspector = document.getElementById("inspector");
const GAP = 8;
const LEAST_HEIGHT = 380;
let opener;

async function open(element) {
  const values = { start: element.dataset.start };
  if ("everywhere" in element.dataset) values.everywhere = "on";
  if (element.closest("[data-of-job]")) values.of_job = "on";
  opener = { area: element.closest("[id]").id, start: element.dataset.start };
  const place = element.getBoundingClientRect();
  inspector.replaceChildren();
  await htmx.ajax("POST", inspector.dataset.url, { source: inspector, target: inspector, values });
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

document.addEventListener("click", ({ target }) => {
  const mention = target.closest("[data-start]");
  if (mention) open(mention);
  else if (target === inspector || target.closest("[data-close]")) inspector.close();
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("mark[data-start]") && [" ", "Enter"].includes(event.key)) {
    event.preventDefault();
    open(event.target);
  } else if (event.target.name === "own" && event.key === "Enter") {
    // Otherwise Enter would press the form's first button, which is another expansion.
    event.preventDefault();
    inspector.querySelector('[value="own"]').click();
  }
});

inspector.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt.matches("form") && (detail.successful || !detail.xhr.status)) inspector.close();
  else if (detail.elt.matches("form")) {
    // The page's own message would be behind the dialog.
    inspector.querySelector("[role=alert]").textContent = document.getElementById("toast").textContent;
  }
});

// The mark that opened the dialog has usually been replaced by now.
inspector.addEventListener("close", () => {
  document.querySelector(`#${opener.area} [data-start="${opener.start}"]`)?.focus();
});
