// Hands the visitor a file that was fetched, as if its link had been followed.
window.endpoints.save = (blob, name) => {
  const KEEP_DOWNLOAD_MS = 60_000;
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
};
