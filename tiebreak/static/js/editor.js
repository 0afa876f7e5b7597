// Puts CodeMirror in place of the task page's textarea, and saves drafts on the server. Until the
// server confirms, the browser keeps a copy, so a lost connection or an expired login loses nothing.
import { createEditor } from "../vendor/codemirror.js";
import { forget, recall, remember } from "./storage.js";

const PAUSE_MILLISECONDS = 600;
const RETRY_MILLISECONDS = 5000;

const form = document.getElementById("editor");
const textarea = form.elements.source;
const state = document.getElementById("draft-state");
const keys = document.getElementById("editor-keys");
// The owner is in the key because students share classroom computers.
const key = `code:${form.dataset.owner}:${form.dataset.draft}`;
let timer;
let saving = Promise.resolve();
let wasReplaced = false;
let isOnlyOnPage = false;
const { offline, unkept } = form.dataset;

// With no copy anywhere, the page must not advise a reload.
function setKept(isKept) {
  isOnlyOnPage = !isKept;
  state.classList.toggle("unsaved", isOnlyOnPage);
  form.dataset.offline = isKept ? offline : unkept;
}

function changed(source) {
  textarea.value = source;
  wasReplaced = false;
  state.textContent = "";
  saveIn(PAUSE_MILLISECONDS);
  setKept(remember(key, JSON.stringify({ source, at: Date.now() })));
}

function saveIn(milliseconds) {
  clearTimeout(timer);
  // One after another, so that an older text never arrives last.
  timer = setTimeout(() => (saving = saving.then(save, save)), milliseconds);
}

async function save() {
  const sent = textarea.value;
  const request = { method: "POST", body: new FormData(form), redirect: "manual" };
  const response = await fetch(form.dataset.draft, request).catch(() => null);
  if (sent !== textarea.value) return;
  if (response?.ok) {
    forget(key);
    setKept(true);
    if (!wasReplaced) state.textContent = form.dataset.saved;
  } else {
    state.textContent = isOnlyOnPage ? unkept : form.dataset.unsent;
    if (!response || response.status === 429 || response.status >= 500) saveIn(RETRY_MILLISECONDS);
  }
}

function replace(source) {
  editor.replace(source);
  wasReplaced = true;
  state.textContent = form.dataset.replaced;
}

async function mount() {
  const host = Object.assign(document.createElement("div"), { className: "editor" });
  const root = host.attachShadow({ mode: "open" });
  const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href: form.dataset.styles });
  root.append(styles);
  textarea.after(host);
  await new Promise((resolve) => styles.addEventListener("load", resolve));
  textarea.hidden = true;
  keys.hidden = false;
  return createEditor({
    root,
    text: textarea.value,
    attributes: { "aria-label": textarea.labels[0].textContent, "aria-description": keys.textContent, tabindex: 0 },
    onChange: changed,
    onRun: () => form.elements.run.click(),
  });
}

// Of an unsent copy and a draft from another computer, the later shows. Undo leads to the other.
function restoreUnsent() {
  const unsent = JSON.parse(recall(key));
  const onServer = textarea.value;
  if (!unsent || unsent.source === onServer) return forget(key);
  editor.replace(unsent.source);
  if (Date.parse(form.dataset.savedAt) > unsent.at) replace(onServer);
}

const editor = await mount();
if ("loaded" in form.dataset) history.replaceState(null, "", location.pathname);
else restoreUnsent();

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-load]");
  if (!link) return;
  event.preventDefault();
  const response = await fetch(link.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const refusal = page.querySelector("main > .note");
  if (refusal) state.textContent = refusal.textContent;
  else if (page.forms.editor) replace(page.forms.editor.elements.source.value);
  else location.reload();
  form.scrollIntoView({ block: "nearest" });
  editor.focus();
});

window.addEventListener("beforeunload", (event) => {
  if (isOnlyOnPage) event.preventDefault();
});

document.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target === form) form.querySelector("[role=alert]:not([data-most-bytes])")?.remove();
});

// The result lies below the editor, so it is brought into view once it is there.
let awaitsResult = false;
document.addEventListener("submit", ({ submitter }) => (awaitsResult = submitter?.name !== "run"), true);
document.addEventListener("htmx:afterSettle", () => {
  const news = document.querySelector(".errorlist, #result:has(.score)");
  if (!awaitsResult || !news) return;
  awaitsResult = false;
  news.scrollIntoView({ block: "nearest" });
});
