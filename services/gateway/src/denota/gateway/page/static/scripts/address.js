// The page's state lives after the "#", so that a link, a reload and "back" all bring it back.

/** A path and its query. A list repeats its name, and an empty value is left out. */
export function locate(parts, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, value]] : [])),
  );
  const search = String(new URLSearchParams(pairs));
  return parts.map(encodeURIComponent).join("/") + (search && `?${search}`);
}

export const address = (parts, query) => `#/${locate(parts, query)}`;

export function currentAddress() {
  const [, path, search] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  return { parts: path.split("/").map(decodeURIComponent), query: new URLSearchParams(search) };
}

/** Note a change that the view has already shown. */
export function remember(parts, query) {
  if (address(parts, query) !== location.hash) history.pushState(null, "", address(parts, query));
}
