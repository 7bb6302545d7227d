// Keeps the URL and the page's regions in step with the server's view. See dashboard/web/navigation.py.
window.endpoints = (() => {
  const PAUSE_BEFORE_LATER_MS = 250;
  const root = document.documentElement;
  const prefix = root.dataset.prefix;
  const written = new WeakMap();
  let shownPath = null;
  let laterTimer = null;

  const live = (selector) => document.querySelectorAll(`#page ${selector}`);
  const send = (store, data) => window.dash_clientside.set_props(store, { data });
  // `asked` makes each request differ from the last, or Dash would ignore it.
  const locate = (url) => ({
    path: decodeURIComponent(url.pathname.slice(prefix.length)) || "/",
    search: url.search,
    asked: performance.now(),
  });

  function fillRegions(regions) {
    const focused = document.activeElement;
    for (const element of live("[data-region]")) {
      const html = regions[element.dataset.region];
      if (html === undefined || written.get(element) === html) continue;
      element.innerHTML = html;
      written.set(element, html);
    }
    if (focused && !focused.isConnected) {
      const twin = [...live("[data-key]")].find((element) => element.dataset.key === focused.dataset.key);
      (twin ?? document.getElementById("content")).focus({ preventScroll: true });
    }
  }

  function showFaults(faults) {
    for (const element of live("[data-fault]")) {
      const fault = faults[element.dataset.fault] ?? "";
      if (element.textContent === fault) continue;
      element.textContent = fault;
      element.parentElement.querySelector("input").setAttribute("aria-invalid", Boolean(fault));
    }
  }

  function writeAddress(search, opened) {
    const models = [location.search, search].map((text) => new URLSearchParams(text).get("model"));
    const method = !opened && models[0] && models[0] !== models[1] ? "pushState" : "replaceState";
    if (location.search !== `?${search}`) history[method](null, "", `${location.pathname}?${search}${location.hash}`);
    for (const link of live("a[data-keeps-query]")) link.search = search;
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

  function show(view) {
    // An answer for a page that the visitor has already left.
    if (view.location.path !== locate(location).path) return window.dash_clientside.no_update;
    fillRegions(view.regions);
    showFaults(view.faults);
    writeAddress(view.location.search, view.opened);
    document.title = view.title;
    if (view.opened) {
      replaceFirstPaint();
      if (shownPath !== null) document.getElementById("content").focus({ preventScroll: true });
      document.getElementById(location.hash.slice(1))?.scrollIntoView();
    }
    shownPath = view.location.path;
    root.dataset.state = view.has_later ? "partial" : "settled";
    clearTimeout(laterTimer);
    if (view.has_later) laterTimer = setTimeout(() => send("later", locate(location)), PAUSE_BEFORE_LATER_MS);
    document.dispatchEvent(new CustomEvent("endpoints:view", { detail: view }));
    return view.location;
  }

  function fill(view) {
    fillRegions(view.regions);
    root.dataset.state = "settled";
  }

  function follow(url) {
    root.dataset.state = "waiting";
    const target = locate(url);
    if (target.path !== shownPath) clearTimeout(laterTimer);
    send(target.path === shownPath ? "address" : "route", target);
  }

  // Show one of our own addresses without loading the document again.
  function go(href) {
    const url = new URL(href, location.href);
    if (url.pathname !== location.pathname) {
      history.pushState(null, "", url);
      scrollTo(0, 0);
    }
    follow(url);
  }

  const isPageLink = (link) =>
    link.origin === location.origin &&
    link.pathname.startsWith(`${prefix}/`) &&
    !/^\/(api|export|files)\//.test(link.pathname.slice(prefix.length)) &&
    !link.getAttribute("href").startsWith("#") &&
    !link.hasAttribute("download") &&
    !link.target;

  document.addEventListener("click", (event) => {
    const link = event.target.closest("#page a[href]");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || event.defaultPrevented || !isPageLink(link)) return;
    event.preventDefault();
    go(link.href);
  });
  addEventListener("popstate", () => shownPath !== null && follow(location));

  window.dash_clientside = { ...window.dash_clientside, view: { start: () => locate(location), show, fill } };
  return { go, prefix };
})();
