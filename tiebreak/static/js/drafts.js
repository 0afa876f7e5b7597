// Saves typed answers on the server. Until it confirms, the browser keeps a copy of its own,
// so that a lost connection or an expired login loses nothing.
const PAUSE_MILLISECONDS = 600;

let form = document.querySelector("form[data-draft]");
const key = `draft:${form.dataset.draft}`;
const boxes = () => [...form.elements].filter((box) => box.name && box.type !== "hidden");
const isTicked = (box) => box.type === "radio" || box.type === "checkbox";
let timer;

function snapshot() {
  const filled = boxes().filter((box) => !isTicked(box) || box.checked);
  return new URLSearchParams(filled.map((box) => [box.name, box.value])).toString();
}

function restore(saved) {
  // The three numbers of a boundary share one name, so each box takes the next value of its name.
  const waiting = new Map([...saved.keys()].map((name) => [name, saved.getAll(name)]));
  for (const box of boxes()) {
    if (isTicked(box)) box.checked = saved.getAll(box.name).includes(box.value);
    else box.value = waiting.get(box.name)?.shift() ?? "";
    box.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

async function save() {
  const sent = snapshot();
  const request = { method: "POST", body: new FormData(form), redirect: "manual" };
  const response = await fetch(form.dataset.draft, request).catch(() => null);
  if (response?.ok && localStorage.getItem(key) === sent) localStorage.removeItem(key);
  if (response?.status === 429) {
    clearTimeout(timer);
    timer = setTimeout(save, 1000 * response.headers.get("Retry-After"));
  }
}

function keep({ target }) {
  target.closest(".box")?.classList.add("edited");
  localStorage.setItem(key, snapshot());
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE_MILLISECONDS);
}

function watchForm() {
  form = document.querySelector("form[data-draft]");
  form.addEventListener("input", keep);
  for (const sending of ["submit", "htmx:beforeRequest"]) form.addEventListener(sending, () => clearTimeout(timer));

  const unsent = localStorage.getItem(key);
  if (unsent === snapshot()) {
    localStorage.removeItem(key);
  } else if (unsent !== null) {
    restore(new URLSearchParams(unsent));
    form.querySelectorAll(".box").forEach((box) => box.classList.add("edited"));
    save();
  }
}

// Marked answers come back in a new form.
document.addEventListener("htmx:afterSwap", watchForm);
watchForm();
