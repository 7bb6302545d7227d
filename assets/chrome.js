// The small behaviours around a page: theme, menus, copying, and opening a curve from its points.
(() => {
  const root = document.documentElement;
  const SAY_COPIED_MS = 1500;
  const DRAG_PX = 5;

  function toggleTheme() {
    root.dataset.bsTheme = root.dataset.bsTheme === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.bsTheme);
  }

  // `forms` maps media types to text. The copy event also works on plain HTTP, unlike navigator.clipboard.
  function copy(button, forms) {
    const write = (event) => {
      for (const [type, text] of Object.entries(forms)) event.clipboardData.setData(type, text);
      event.preventDefault();
    };
    document.addEventListener("copy", write);
    button.dataset.said = document.execCommand("copy") ? "Copied" : "Could not copy";
    document.removeEventListener("copy", write);
    setTimeout(() => delete button.dataset.said, SAY_COPIED_MS);
  }

  document.addEventListener("click", ({ target }) => {
    for (const menu of document.querySelectorAll("details.menu[open]")) {
      if (target.isConnected && !menu.contains(target)) menu.open = false;
    }
    if (target.closest("[data-theme-toggle]")) toggleTheme();
    const copier = target.closest("[data-copy-link]");
    if (copier) copy(copier, { "text/plain": location.href });
  });

  document.addEventListener("keydown", ({ key }) => {
    const menu = key === "Escape" && document.querySelector("details.menu[open]");
    if (!menu) return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });

  // On a touch screen a tap is the only way to see a point's figures, so only a mouse opens the curve.
  // Plotly covers the page while the button is down, so the release never reaches the chart.
  document.addEventListener("pointerdown", (press) => {
    const plot = press.target.closest?.(".js-plotly-plot");
    const hovered = press.pointerType === "mouse" && press.button === 0 && plot?._hoverdata?.[0]?.data.meta;
    const link = hovered && document.querySelector(`#page a[href*="/curve/${CSS.escape(hovered)}?"]`);
    if (!link) return;
    const open = (release) => {
      const moved = Math.hypot(release.clientX - press.clientX, release.clientY - press.clientY);
      if (moved < DRAG_PX) window.endpoints.links.go(link.href);
    };
    document.addEventListener("pointerup", open, { once: true });
  });

  window.endpoints.copy = copy;
})();
