/** A plain script that runs before the first paint, so it may import nothing. settings/settings.ts writes these. */
try {
  const { dataset } = document.documentElement;
  dataset.theme = localStorage.getItem("posteriori:theme") ?? "automatic";
  if (sessionStorage.getItem("posteriori:projector") === "true") dataset.projector = "";
} catch {
  // Without storage, the defaults hold.
}
