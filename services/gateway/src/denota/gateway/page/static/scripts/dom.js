// Building elements. A string always becomes text, never markup.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, classes, parts) {
  const [first] = parts;
  const attributes = first?.constructor === Object ? parts.shift() : {};
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(parts));
  return element;
}

/** `el("a.quiet", { href, onclick, "--width": 3 }, ...children)`. The attributes are optional. */
export function el(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, parts);
}

export function svg(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, parts);
}

/** Replace an element's children, and keep a keyboard user's place among them. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...present(children));
  if (!focused || (focused !== element && focused.isConnected)) return;
  const stops = [...element.querySelectorAll("a, button")];
  const twin = (stop) =>
    focused.href ? stop.href === focused.href : stop.textContent === focused.textContent;
  // While it only says that it is waiting, the element itself holds the place.
  if (!stops.length) element.tabIndex = -1;
  (stops.find(twin) ?? stops[0] ?? element).focus({ preventScroll: true });
}

/** Hand a text or a Blob to the browser, as a download. */
export function saveFile(name, content) {
  // Under its own type, a report could open as a page of this origin.
  const file = new Blob([content], { type: "application/octet-stream" });
  const link = el("a", { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
