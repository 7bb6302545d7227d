// What the other scripts need of Dash and of the document.
export const root = document.documentElement;
export const all = (selector) => [...document.querySelectorAll(selector)];
export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const propsOf = (id) => window.dash_component_api.getLayout(id)?.props;
export const setProps = (id, props) => propsOf(id) && window.dash_clientside.set_props(id, props);

// Elements come and go with each answer, so the document listens for them.
export const onClick = (selector, handle) =>
  addEventListener("click", (event) => event.target.closest(selector) && handle(event.target.closest(selector), event));

// By the second click of a double click, another link or row may stand in the first one's place.
export const isSecondClick = (event) => event.detail > 1 && !event.target.closest(".pager");
