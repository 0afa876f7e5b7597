// A file dropped anywhere on the page is chosen for upload. Sending it still takes a click,
// because it may cost an attempt.
const zone = () => document.querySelector("form.drop");

function onFiles(type, handle) {
  const listener = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    zone().classList.toggle("over", type === "dragover");
    handle?.(event.dataTransfer.files);
  };
  document.addEventListener(type, listener, { capture: true });
}

onFiles("dragover");
onFiles("dragleave");
onFiles("drop", ([file]) => {
  if (!file) return;
  const chosen = new DataTransfer();
  chosen.items.add(file);
  zone().querySelector("[type=file]").files = chosen.files;
  zone().querySelector("button").focus();
});
