// Building the page. Text is only ever added as text nodes, so a name is never read as markup.

/** An element. A property such as `onclick` is a listener, any other an attribute. Empty children are left out. */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value === true) made.setAttribute(name, "");
    else if (value !== false && value !== undefined) made.setAttribute(name, value);
  }
  made.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return made;
}

export const note = (...children) => element("p", { class: "note" }, children);

export const card = (title, ...children) =>
  element("section", { class: "card" }, title && element("h2", {}, title), children);

/** A labelled list to choose from. Each option is a value and its text. */
export function select(id, label, options, chosen, choose) {
  const made = options.map(([value, text]) => element("option", { value, selected: value === chosen }, text));
  return element(
    "label",
    {},
    element("span", {}, `${label} `),
    element("select", { id, onchange: (event) => choose(event.target.value) }, made),
  );
}
