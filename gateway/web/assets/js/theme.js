// Applies the chosen theme. This is a classic script, not a module, so that it runs before the first paint.

try {
  const theme = JSON.parse(localStorage.getItem("parlor.theme") ?? "null");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Without storage, the system's theme stands.
}
