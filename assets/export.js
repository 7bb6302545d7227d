// Downloads from the Export menu, sending along the visitor's own curves and prices. See dashboard/web/export_menu.py.
(() => {
  const typed = new Map(); // what was typed for the clauses; it outlasts a change of page
  let lastView = new URLSearchParams(location.search);

  function stores(menu) {
    const kept = Object.entries(JSON.parse(menu.dataset.stores)).map(([name, kind]) => {
      try {
        return [name, JSON.parse(window[`${kind}Storage`].getItem(JSON.stringify({ stored: name })))];
      } catch {
        return [name, null];
      }
    });
    return JSON.stringify(Object.fromEntries(kept));
  }

  // The link trails the controls by a round trip, so they have the last word.
  function address(link, menu) {
    const url = new URL(link.href);
    for (const control of menu.querySelectorAll(":is(input, select)[id]")) {
      const name = control.name || JSON.parse(control.id).param;
      url.searchParams.set(name, control.type === "checkbox" ? control.checked : control.value);
    }
    return url;
  }

  function fileName(response) {
    const header = response.headers.get("Content-Disposition");
    const encoded = header.match(/filename\*=UTF-8''([^;]+)$/);
    return encoded ? decodeURIComponent(encoded[1]) : header.match(/filename="?([^"]+)/)[1];
  }

  async function download(link, menu) {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: stores(menu) };
    const response = await fetch(address(link, menu), request);
    if (!response.ok) {
      const refusal = await response.json().catch(() => ({ error: `the server answered ${response.status}.` }));
      return [`Not exported: ${refusal.error}`, true];
    }
    const name = fileName(response);
    window.endpoints.save(await response.blob(), name);
    const warnings = JSON.parse(response.headers.get("Export-Warnings") ?? "[]");
    return [[`Downloaded “${name}”.`, ...warnings].join(" "), warnings.length > 0];
  }

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-export]");
    if (!link) return;
    event.preventDefault();
    if (link.hasAttribute("aria-busy")) return;
    const menu = link.closest(".export");
    const say = (text, caution) => {
      const status = menu.querySelector(".export-status");
      status.textContent = text;
      status.classList.toggle("caution", caution);
      if (caution) menu.open = true;
    };
    link.setAttribute("aria-busy", true);
    say("Preparing the file…", false);
    say(...(await download(link, menu).catch(() => ["Not exported: the server cannot be reached.", true])));
    link.removeAttribute("aria-busy");
  });

  document.addEventListener("input", ({ target }) => {
    if (target.matches(".export input[name]")) typed.set(target.name, target.value);
  });

  // The clauses' fields follow the view, until something else is typed into them.
  document.addEventListener("endpoints:view", ({ detail }) => {
    const view = new URLSearchParams(detail.location.search);
    for (const { id, name, value: shown } of window.endpoints.live(".export input[name]")) {
      if (view.get(name) !== lastView.get(name)) typed.delete(name);
      const value = typed.get(name) ?? view.get(name) ?? "";
      if (value !== shown) window.dash_clientside.set_props(id, { value });
    }
    lastView = view;
  });
})();
