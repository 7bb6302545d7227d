// The address bar, Back, and links that are followed without loading the document again.
(() => {
  const { follow, live, prefix } = window.endpoints;

  function writeAddress(search, opened) {
    const models = [location.search, search].map((text) => new URLSearchParams(text).get("model"));
    const method = !opened && models[0] && models[0] !== models[1] ? "pushState" : "replaceState";
    if (location.search !== `?${search}`) history[method](null, "", `${location.pathname}?${search}${location.hash}`);
    for (const link of live("a[data-keeps-query]")) link.search = search;
  }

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
  addEventListener("popstate", () => follow(location));

  window.endpoints.links = { go, writeAddress };
})();
