// Pictures of the charts below the fold arrive inside <noscript>. Show them if they are wanted before Dash has started.
(() => {
  const charts = document.querySelectorAll("#first-paint .chart:has(noscript)");

  function unwrap(chart) {
    const wrapper = chart.querySelector("noscript");
    if (wrapper) wrapper.outerHTML = wrapper.textContent;
  }

  const watcher = new IntersectionObserver((seen) => seen.forEach((one) => one.isIntersecting && unwrap(one.target)));
  charts.forEach((chart) => watcher.observe(chart));
  addEventListener("beforeprint", () => charts.forEach(unwrap), { once: true });
})();
