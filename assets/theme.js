// Runs inline, before the first paint, so that a dark page never flashes white.
const { dataset } = document.documentElement;
dataset.bsTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
try {
  if (!("embedded" in dataset)) dataset.bsTheme = localStorage.getItem("theme") ?? dataset.bsTheme;
} catch {
  // Storage may be switched off; the system's preference still applies.
}
