// Hands the server's figures to Plotly, and fits each to its place on the page.
(() => {
  const { live } = window.endpoints;
  const CONFIG = { displayModeBar: false, showTips: false, doubleClick: false };
  const figures = new Map(); // the latest for each plot
  // plotly.js is the last and by far the largest script. The page starts while it is on its way.
  const script = document.querySelector('script[src$="/plotly.js"]');
  const arrivedOrFailed = new Promise((done) => (script.onload = script.onerror = done));

  async function react(plot) {
    const [{ data, layout }, width, height] = [figures.get(plot), plot.clientWidth, plot.clientHeight];
    const pictures = () => plot.querySelectorAll(".main-svg");
    for (const svg of pictures()) svg.removeAttribute("viewBox"); // an old one would skew what Plotly measures
    await window.Plotly.react(plot, data, { ...layout, width, height }, CONFIG);
    // Printing lays the page out again with no redraw, so the style sheet scales the picture.
    for (const svg of pictures()) svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  }

  function fit(plot) {
    const [drawn, { clientWidth, clientHeight }] = [plot.layout, plot];
    if (drawn && clientWidth && (drawn.width !== clientWidth || drawn.height !== clientHeight)) react(plot);
  }

  const sizes = new ResizeObserver((resized) => resized.forEach(({ target }) => fit(target)));

  const apology = () =>
    Object.assign(document.createElement("p"), { className: "hint", textContent: "The chart did not load. Reload the page." });

  function releaseLeftPlots() {
    for (const plot of [...figures.keys()].filter((one) => !one.isConnected)) {
      figures.delete(plot);
      sizes.unobserve(plot);
      window.Plotly.purge(plot);
    }
  }

  async function draw(named) {
    const plots = Object.keys(named).map((name) => [live(`[data-chart="${name}"] .plot`)[0], named[name]]);
    if (!window.Plotly) await arrivedOrFailed;
    if (!window.Plotly) return plots.forEach(([plot]) => plot?.replaceChildren(apology()));
    releaseLeftPlots();
    const drawing = plots.filter(([plot]) => plot?.isConnected).map(([plot, figure]) => {
      if (!figures.has(plot)) sizes.observe(plot);
      figures.set(plot, figure);
      return react(plot);
    });
    await Promise.all(drawing);
  }

  window.endpoints.charts = { draw };
})();
