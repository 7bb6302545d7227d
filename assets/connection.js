// Says when the server did not answer, which would otherwise leave an old answer under new limits.
(() => {
  const plainFetch = window.fetch;
  const alert = Object.assign(document.createElement("p"), {
    className: "notice connection",
    role: "alert",
    textContent: "The server did not answer, so this page may be out of date. Change something or reload to try again.",
  });
  const report = (answered) => (answered ? alert.remove() : document.body.append(alert));

  // Dash stays silent when a callback fails.
  window.fetch = async (resource, options) => {
    if (!String(resource).includes("/_dash-update-component")) return plainFetch(resource, options);
    let failed = true;
    try {
      const response = await plainFetch(resource, options);
      failed = !response.ok;
      return response;
    } finally {
      if (failed) report(false);
    }
  };

  window.endpoints.connection = { report };
})();
