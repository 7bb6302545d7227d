// What Dash calls: the clientside callbacks, the renderer's hooks, and one component.
import "./chrome.js";
import "./files.js";
import { root, setProps } from "./dash.js";
import { loadStores, saveStores } from "./stores.js";
import { followLocation, goTo, here, showView } from "./view.js";
import { ended, received, sent } from "./waiting.js";

// The event comes after the last script, Plotly. Without that, dcc.Graph would fetch its far larger full build.
const scriptsHaveRun = new Promise((done) => document.addEventListener("DOMContentLoaded", done));
const start = () => scriptsHaveRun.then(() => "embedded" in root.dataset || loadStores()).then(() => here(false));

// The winner map's tip. The server made the areas and their text: see dashboard/charts/plotly.py.
function mapTip(hover, figure) {
  const [x, y, across, down] = [hover?.xvals?.[0], hover?.yvals?.[0], hover?.xPixel, hover?.yPixel];
  const holds = ({ box: [left, right, bottom, top] }) => left < x && x <= right && bottom <= y && y < top;
  const area = figure.layout.meta?.areas.find(holds);
  return [Boolean(area), area?.lines.join("\n") ?? "", { x0: across, x1: across, y0: down, y1: down }];
}

// Plotly also reports each change of size, which need not trouble the server.
function keepDrag() {
  const { triggered: [{ value: relayout } = {}], triggered_id: id } = window.dash_clientside.callback_context;
  if (!/shapes|range/.test(Object.keys(relayout ?? {}))) return;
  setProps("dragged", { data: { ...id, relayout, at: Date.now() } });
  setProps(id, { relayoutData: null }); // or the same gesture again would go unreported
}

// The server escapes this markup: see dashboard/web/markup.py.
const Html = ({ markup, attributes }) => window.React.createElement("div", { ...attributes, dangerouslySetInnerHTML: { __html: markup } });

window.endpointsComponents = { Html };
window.dash_clientside.endpoints = { start, showView, goTo, followLocation, saveStores, mapTip, keepDrag, sent, received, ended };
