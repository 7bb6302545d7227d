// Hands the server's figures to Plotly, and fits each to its place on the page.
(() => {
  const { live } = window.endpoints;
  const CONFIG = { displayModeBar: false, showTips: false, doubleClick: false };
  const figures = new Map(); // the latest for each plot
  // plotly.js is the last and by far the largest script. The page starts while it is on its way.
  const loaded = new Promise((done) => document.querySelector('script[src$="/plotly.js"]').addEventListener("load", done));

  function react(plot) {
    const { data, layout } = figures.get(plot);
    return window.Plotly.react(plot, data, { ...layout, width: plot.clientWidth, height: plot.clientHeight }, CONFIG);
  }

  function fit(plot) {
    const [drawn, { clientWidth, clientHeight }] = [plot.layout, plot];
    if (drawn && clientWidth && (drawn.width !== clientWidth || drawn.height !== clientHeight)) react(plot);
  }

  const sizes = new ResizeObserver((resized) => resized.forEach(({ target }) => fit(target)));

  function releaseLeftPlots() {
    for (const plot of [...figures.keys()].filter((one) => !one.isConnected)) {
      figures.delete(plot);
      sizes.unobserve(plot);
      window.Plotly.purge(plot);
    }
  }

  async function draw(named) {
    const plots = Object.keys(named).map((name) => [live(`[data-chart="${name}"] .plot`)[0], named[name]]);
    if (!window.Plotly) await loaded;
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
