// The buttons of dashboard/web/copying.py.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy-text]");
  if (!button) return;
  const { copyText, copyHtml } = button.dataset;
  window.endpoints.copy(button, { "text/plain": copyText, ...(copyHtml && { "text/html": copyHtml }) });
});
