// Offers another row as the last one fills, keeps the preview current, and guards unsaved text.
const PAUSE_MILLISECONDS = 500;

const form = document.getElementById("question");
let isUnsaved = "unsaved" in form.dataset;
let timer;

async function preview() {
  const asked = timer;
  const request = { method: "POST", body: new FormData(form), redirect: "manual" };
  const response = await fetch(location.href, request).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (asked === timer) document.getElementById("asked").replaceWith(page.getElementById("asked"));
}

form.addEventListener("input", ({ target }) => {
  isUnsaved = true;
  const next = Number(target.closest("[data-row]")?.dataset.row) + 1;
  for (const row of form.querySelectorAll(`[data-row="${next}"]`)) row.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE_MILLISECONDS);
});
form.addEventListener("submit", () => (isUnsaved = false));
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
