const POLL_MS = 2000;

const workOf = (page) => page.querySelector("[data-under-way]")?.dataset.underWay ?? "";
const isBusy = () => document.querySelector(".action-select:checked, details[open], input[type=text]:focus");

/** Draws the page again when its background work has moved on, unless the teacher is in the middle of something. */
async function followWork() {
  const response = await fetch(location.href).catch(() => null);
  if (response?.ok) {
    const latest = new DOMParser().parseFromString(await response.text(), "text/html");
    if (workOf(latest) !== workOf(document) && !isBusy()) return location.reload();
  }
  setTimeout(followWork, POLL_MS);
}

/** The server checks too, but its refusal takes the teacher away from the form. */
function checkFiles({ target: input }) {
  const { mostFiles, mostBytes } = input.dataset;
  const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
  const isTooMuch = input.files.length > mostFiles || bytes > mostBytes;
  input.setCustomValidity(isTooMuch ? input.form.dataset.tooMuch : "");
  input.reportValidity();
}

document.addEventListener("DOMContentLoaded", () => {
  if (workOf(document)) setTimeout(followWork, POLL_MS);
  document.querySelector("[data-most-files]")?.addEventListener("change", checkFiles);
  document.querySelector(".material-map [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  for (const button of document.querySelectorAll("[data-confirm]")) {
    button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault());
  }
});
