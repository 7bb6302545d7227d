// Keeps the open page in step with its address, its controls and the browser's stores.
// Dash opens a page (dashboard/web/navigation.py). A refill goes past its renderer, to dashboard/web/routes/view.py.
window.endpoints = (() => {
  const PAUSE_BEFORE_LATER_MS = 250;
  const root = document.documentElement;
  const prefix = root.dataset.prefix;
  const live = (selector) => [...document.querySelectorAll(`#page ${selector}`)];
  const readStore = (name) => window.dash_component_api.getLayout({ stored: name })?.props.data;
  const own = { prefix, live, readStore, locate, follow, refill };
  let address = null; // what the controls' edits apply to; null while a page is being opened
  let storeNames = null; // null until the first page is open
  let turn = 0; // each change takes the next, and work for an earlier one stops

  // `asked` makes each request differ from the last, or Dash would ignore it.
  function locate(url = location) {
    const path = decodeURIComponent(url.pathname.slice(prefix.length)) || "/";
    return { path, search: url.search, asked: performance.now() };
  }

  const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
  const painted = () => new Promise((done) => (document.hidden ? done() : requestAnimationFrame(() => setTimeout(done))));

  function nextTurn() {
    root.dataset.state = "waiting";
    const mine = ++turn;
    return () => mine === turn;
  }

  // Null if the server did not answer, or if the answer has been overtaken.
  async function ask(question, isCurrent) {
    const stored = Object.fromEntries(storeNames.map((name) => [name, readStore(name)]));
    const body = JSON.stringify({ ...address, stored, ...question });
    const answer = await fetch(`${prefix}/_view`, { method: "POST", headers: { "Content-Type": "application/json" }, body })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (!isCurrent()) return null;
    own.connection.report(answer !== null);
    return answer;
  }

  function announce(view, opened) {
    address = view.location;
    own.links.writeAddress(address.search, opened);
    document.title = view.title;
    document.dispatchEvent(new CustomEvent("endpoints:view", { detail: view }));
  }

  async function fillLater(view, drawn, isCurrent) {
    if (view.has_later) {
      await pause(PAUSE_BEFORE_LATER_MS);
      const rest = isCurrent() && (await ask({ later: true }, isCurrent));
      if (!rest) return;
      own.regions.fill(rest.regions);
      // A chart at a time, so that a keystroke need not wait for them all.
      for (const [name, figure] of Object.entries(rest.charts)) {
        await pause(0);
        if (!isCurrent()) return;
        await own.charts.draw({ [name]: figure });
      }
    }
    await drawn;
    if (isCurrent()) root.dataset.state = "settled";
  }

  async function refill() {
    if (!address) return storeNames && follow(location);
    const isCurrent = nextTurn();
    const view = await ask(own.controls.question(), isCurrent);
    if (!view) return;
    const drawn = own.charts.draw(view.charts);
    own.regions.dropStandIns();
    own.regions.fill(view.regions);
    own.controls.showFaults(view.faults);
    // The answer is painted first. The address bar and the other controls follow in the next frame.
    await painted();
    if (!isCurrent()) return;
    own.controls.settle(view);
    announce(view, false);
    await fillLater(view, drawn, isCurrent);
  }

  function follow(url) {
    if (!storeNames) return;
    const target = locate(url);
    const samePage = target.path === address?.path;
    address = samePage ? target : null;
    own.controls.forgetEdits();
    if (samePage) return refill();
    nextTurn();
    window.dash_clientside.set_props("route", { data: target });
  }

  async function opened(view) {
    const isFirst = !storeNames;
    storeNames = view.stores;
    // The visitor has gone elsewhere meanwhile.
    if (view.location.path !== locate().path) return follow(location);
    const isCurrent = nextTurn();
    own.connection.report(true);
    own.regions.fill(view.regions);
    own.controls.settle(view);
    announce(view, true);
    own.regions.replaceFirstPaint();
    if (!isFirst) document.getElementById("content").focus({ preventScroll: true });
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
    await fillLater(view, own.charts.draw(view.charts), isCurrent);
  }

  function storesChanged() {
    own.controls.expectNewOptions();
    refill();
  }

  // Dash would wait for a promise that a callback returned.
  const view = { start: () => locate(), opened: (first) => void opened(first), storesChanged };
  window.dash_clientside = { ...window.dash_clientside, view };
  return own;
})();
