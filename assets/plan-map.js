// The winner map's hover and click. The server made the regions, and decides which limits a click stands for.
(() => {
  const TIP_OFFSET = 14;
  const tip = Object.assign(document.createElement("div"), { className: "map-tip" });

  // The pointer's place on the map, as shares of its axes.
  function spot({ target, clientX, clientY }) {
    const map = target.closest?.("#page .winner-map");
    const frame = map?.querySelector(".nsewdrag")?.getBoundingClientRect();
    if (!frame) return null;
    const at = [(clientX - frame.left) / frame.width, (frame.bottom - clientY) / frame.height];
    return at.every((share) => share >= 0 && share <= 1) ? { map, at } : null;
  }

  document.addEventListener("pointermove", (event) => {
    const found = event.pointerType !== "touch" && spot(event);
    const areas = found ? found.map.querySelector(".js-plotly-plot").data.flatMap((trace) => trace.customdata ?? []) : [];
    const under = ({ box: [left, right, bottom, top] }) => {
      const [across, up] = found.at;
      return left < across && across <= right && bottom <= up && up < top;
    };
    const area = areas.find(under);
    if (!area) return tip.remove();
    tip.replaceChildren(...area.lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
    found.map.append(tip);
    const left = Math.min(event.clientX + TIP_OFFSET, document.documentElement.clientWidth - tip.offsetWidth);
    Object.assign(tip.style, { left: `${left}px`, top: `${event.clientY + TIP_OFFSET}px` });
  });
  document.addEventListener("scroll", () => tip.remove());

  document.addEventListener("click", (event) => {
    const found = spot(event);
    if (!found) return;
    document.documentElement.dataset.state = "waiting";
    window.dash_clientside.set_props("map-click", { data: { at: found.at, ...window.endpoints.locate() } });
  });

  const follow = (link) => void (link && window.endpoints.links.go(link.href));
  window.dash_clientside.plan = { ...window.dash_clientside.plan, follow };
})();
