// Not a module, so that it runs before anything is drawn and the device's theme never flashes first.

try {
  document.documentElement.dataset.theme = localStorage.getItem("ela:theme") ?? "device";
} catch {
  // Storage is refused. appearance.js sets the theme a moment later.
}
