// What a partial update does when the server is away, or the login has run out.
const RETRY_MILLISECONDS = 2000;

// Where trying again at once would not help, the server's own reason is shown.
function reasonIn({ status, responseText }) {
  if (status === 429) return responseText;
  if (![400, 403, 413].includes(status)) return null;
  return new DOMParser().parseFromString(responseText, "text/html").querySelector("main p")?.textContent;
}

function failed({ target, detail }) {
  const form = target.closest("[data-offline]");
  if (form) {
    const note = form.querySelector("[role=alert]:not([data-most-bytes])") ?? form.appendChild(document.createElement("p"));
    const textContent = reasonIn(detail.xhr) ?? form.dataset.offline;
    Object.assign(note, { className: "note warning", role: "alert", textContent });
    note.scrollIntoView({ block: "nearest" });
  } else if (detail.requestConfig.verb === "get") {
    setTimeout(() => htmx.trigger(target, "retry"), RETRY_MILLISECONDS);
  }
}

document.addEventListener("htmx:sendError", failed);
document.addEventListener("htmx:responseError", failed);
document.addEventListener("htmx:beforeSwap", (event) => {
  if (new URL(event.detail.xhr.responseURL).searchParams.has("next")) {
    event.preventDefault();
    location.reload();
  }
});
