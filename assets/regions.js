// Writes the server's HTML into the page's regions. See dashboard/web/page.py.
(() => {
  const { live } = window.endpoints;
  const written = new WeakMap();

  function fill(regions) {
    const focused = document.activeElement;
    for (const element of live("[data-region]")) {
      const html = regions[element.dataset.region];
      if (html === undefined || written.get(element) === html) continue;
      element.innerHTML = html;
      written.set(element, html);
    }
    if (focused && !focused.isConnected) {
      const twin = live("[data-key]").find((element) => element.dataset.key === focused.dataset.key);
      (twin ?? document.getElementById("content")).focus({ preventScroll: true });
    }
  }

  // The server's copy hands over what the live page does not have yet, so that nothing jumps.
  function replaceFirstPaint() {
    const copy = document.getElementById("first-paint");
    if (!copy) return;
    for (const region of live("[data-region]")) {
      const twin = copy.querySelector(`[data-region="${region.dataset.region}"]`);
      if (twin && !written.has(region)) region.replaceChildren(...twin.childNodes);
    }
    for (const chart of live("[data-chart]")) {
      const picture = copy.querySelector(`[data-chart="${chart.dataset.chart}"] .stand-in`);
      if (picture) chart.append(picture);
    }
    copy.remove();
  }

  // They picture the first view, and would contradict any other until Plotly has loaded.
  function dropStandIns() {
    for (const picture of live(".chart > .stand-in")) picture.remove();
  }

  window.endpoints.regions = { fill, replaceFirstPaint, dropStandIns };
})();
