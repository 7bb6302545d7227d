// The address bar, Back, and links that are followed without loading the document again.
import { all, isSecondClick, onClick, propsOf, root, setProps } from "./dash.js";
import { answered, forgetRequests, isSaving } from "./waiting.js";

const PAUSE_BEFORE_BELOW_MS = 250;
const PAGE_LINKS = '#page a:is([href^="/"], [data-keeps-query]):not([download], [data-download], [target])';
const FOLDS = "#page main details:not(.menu)";
const address = (url = location) => url.pathname + url.search;
const rememberPlace = () => history.replaceState({ scroll: scrollY, open: all(FOLDS).map((fold) => fold.open) }, "");
let known = address(); // the last address that Dash was told of
let openPath = null; // null while a page is being opened
let pause;

export const here = (clicked) => ({ pathname: location.pathname, search: location.search, at: Date.now(), clicked });

// The address bar trails an answer by a frame, and leads a link by a round trip.
export function currentSearch({ link, search } = propsOf("view").data) {
  return openPath && link === (propsOf("link").data?.at ?? 0) ? `?${search}` : location.search;
}

async function follow(clicked, made_for) {
  known = address();
  if (location.pathname !== openPath) openPath = null;
  // A price on its way to its store would go with its field.
  if (!openPath && isSaving()) await answered();
  setProps(openPath ? "link" : "route", { data: { ...here(clicked), made_for } });
}

// A page that is on its way was built from the stores as they were.
export const reopenIfOpening = () => openPath ?? follow(true);

export function reopen() {
  rememberPlace();
  openPath = null;
  follow(false);
}

export function goTo(link) {
  if (!link || (link.mouse_only && matchMedia("(any-hover: none)").matches)) return;
  const url = new URL(link.href, location.href);
  if (link.replace && url.pathname !== location.pathname) return; // the user has left the page that asked
  rememberPlace();
  history[link.replace || address(url) === address() ? "replaceState" : "pushState"](null, "", url);
  follow(true, link.made_for);
}

// Back, Forward, or a dcc.Link.
export const followLocation = () => void (address() !== known && follow(false));

function pageOpened() {
  openPath = location.pathname;
  forgetRequests();
  // The first response's pictures stay until Plotly has drawn over them.
  for (const picture of all("#first-paint .stand-in")) {
    document.querySelector(`#page [data-chart="${picture.parentElement.dataset.chart}"]`)?.append(picture);
  }
  const [copy, scroll] = [document.getElementById("first-paint"), history.state?.scroll];
  if (copy) copy.remove();
  else document.getElementById("content").focus({ preventScroll: true });
  for (const [index, fold] of all(FOLDS).entries()) fold.open ||= Boolean(history.state?.open[index]);
  if (!copy) scrollTo(0, scroll ?? 0);
  if (!scroll) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

export async function showView({ search, title, opened, clicked }) {
  root.dataset.below = "due";
  if (opened) pageOpened();
  else for (const picture of all("#page .stand-in")) picture.remove();
  // Writing the address is slow, so the answer is painted first.
  const before = known;
  if (!document.hidden) await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  if (!openPath || known !== before) return;
  // Only typing replaces the history entry. Back undoes a click.
  const url = `${location.pathname}?${search}${opened ? location.hash : ""}`;
  if (location.search !== `?${search}`) history[clicked ? "pushState" : "replaceState"](null, "", url);
  known = address();
  document.title = title;
  for (const link of all("a[data-keeps-query]")) link.search = search;
  clearTimeout(pause);
  pause = setTimeout(() => {
    if (openPath && all("#page :is([id*=below], [id*=mount])").length) setProps("paused", { data: Date.now() });
    delete root.dataset.below;
  }, PAUSE_BEFORE_BELOW_MS);
}

onClick(PAGE_LINKS, (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || event.defaultPrevented) return;
  event.preventDefault();
  if (isSecondClick(event)) return;
  if ("keepsQuery" in link.dataset) link.search = currentSearch();
  goTo({ href: link.href, made_for: link.closest("[id*=below]") && propsOf("sent-below").data.search });
  if ("toTop" in link.dataset) scrollTo(0, 0);
});
addEventListener("popstate", followLocation);
