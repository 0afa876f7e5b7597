// Saves typed answers on the server. Until it confirms, the browser keeps a copy of its own,
// so that a lost connection or an expired login loses nothing.
import { forget, recall, remember } from "./storage.js";

const PAUSE_MILLISECONDS = 600;
const RETRY_MILLISECONDS = 5000;

let form = document.querySelector("form[data-draft]");
const key = `draft:${form.dataset.draft}`;
const boxes = () => [...form.elements].filter((box) => box.name && box.type !== "hidden");
const isTicked = (box) => box.type === "radio" || box.type === "checkbox";
let timer, handedIn, typedMeanwhile;

function snapshot() {
  const filled = boxes().filter((box) => !isTicked(box) || box.checked);
  return new URLSearchParams(filled.map((box) => [box.name, box.value])).toString();
}

function restore(saved) {
  // The three numbers of a boundary share one name, so each box takes the next value of its name.
  const waiting = new Map([...saved.keys()].map((name) => [name, saved.getAll(name)]));
  for (const box of boxes()) {
    const [state, wanted] = isTicked(box)
      ? ["checked", saved.getAll(box.name).includes(box.value)]
      : ["value", waiting.get(box.name)?.shift() ?? ""];
    if (box[state] === wanted) continue;
    box[state] = wanted;
    box.closest(".box")?.classList.add("edited");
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

function handIn() {
  clearTimeout(timer);
  handedIn = snapshot();
}

function watchForm() {
  form = document.querySelector("form[data-draft]");
  form.addEventListener("input", keep);
  for (const sending of ["submit", "htmx:beforeRequest"]) form.addEventListener(sending, handIn);

  const unsent = typedMeanwhile ?? recall(key);
  if (unsent === snapshot()) {
    forget(key);
  } else if (unsent !== null) {
    restore(new URLSearchParams(unsent));
    remember(key, unsent);
    save();
  }
}

// Marked answers come back in a new form, which knows nothing of what was typed while they were away.
document.addEventListener("htmx:beforeSwap", () => (typedMeanwhile = snapshot() === handedIn ? null : snapshot()));
document.addEventListener("htmx:afterSwap", watchForm);
watchForm();
