// What the page keeps in its address, so that it outlasts a reload and a login.

/** @param {string} name */
export const remembered = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** An empty value is forgotten. @param {Record<string, string | number | false>} values */
export function remember(values) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value) address.searchParams.set(name, String(value));
    else address.searchParams.delete(name);
  }
  if (address.href !== location.href) history.replaceState(null, "", address);
}
