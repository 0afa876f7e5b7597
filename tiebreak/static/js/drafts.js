// Saves typed answers on the server. Until it confirms, the browser keeps a copy of its own,
// so that a lost connection or an expired login loses nothing.
import { forget, recall, remember } from "./storage.js";

const PAUSE_MILLISECONDS = 600;
const RETRY_MILLISECONDS = 5000;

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
  if (response?.ok && recall(key) === sent) forget(key);
  if (response?.status === 429) saveIn(1000 * response.headers.get("Retry-After"));
  else if (!response || response.status >= 500) saveIn(RETRY_MILLISECONDS);
}

function saveIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(save, milliseconds);
}

function keep({ target }) {
  target.closest(".box")?.classList.add("edited");
  // An earlier copy would come back over the newer answers.
  if (!remember(key, snapshot())) forget(key);
  saveIn(PAUSE_MILLISECONDS);
}

function watchForm() {
  form = document.querySelector("form[data-draft]");
  form.addEventListener("input", keep);
  for (const sending of ["submit", "htmx:beforeRequest"]) form.addEventListener(sending, () => clearTimeout(timer));

  const unsent = recall(key);
  if (unsent === snapshot()) {
    forget(key);
  } else if (unsent !== null) {
    restore(new URLSearchParams(unsent));
    form.querySelectorAll(".box").forEach((box) => box.classList.add("edited"));
    save();
  }
}

// Marked answers come back in a new form.
document.addEventListener("htmx:afterSwap", watchForm);
watchForm();
