// Runs inline, before the first paint, so that a dark page never flashes white.
document.documentElement.dataset.bsTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
try {
  document.documentElement.dataset.bsTheme = localStorage.getItem("theme") ?? document.documentElement.dataset.bsTheme;
} catch {
  // Storage may be switched off; the system's preference still applies.
}
