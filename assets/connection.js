// Dash stays silent when a callback fails, which would leave an old answer under new limits.
(() => {
  const plainFetch = window.fetch;
  const alert = Object.assign(document.createElement("p"), {
    className: "notice connection",
    role: "alert",
    textContent: "The server did not answer, so this page may be out of date. Change something or reload to try again.",
  });

  window.fetch = async (resource, options) => {
    if (!String(resource).includes("/_dash-update-component")) return plainFetch(resource, options);
    let failed = true;
    try {
      const response = await plainFetch(resource, options);
      failed = !response.ok;
      return response;
    } finally {
      if (failed) document.body.append(alert);
    }
  };
  document.addEventListener("endpoints:view", () => alert.remove());
})();
