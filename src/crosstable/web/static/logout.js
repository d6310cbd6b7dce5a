// Logging out, which must hold on a shared machine even if the server cannot be reached.

import { call } from "./api.js";
import { tell } from "./dialogs.js";

const YEAR_SECONDS = 365 * 86_400;

export async function logOut() {
  // No script can delete the login's cookie. The server ends a login that comes with this one beside it.
  setCookie("out", `; max-age=${YEAR_SECONDS}`);
  localStorage.setItem("logged-out", `${Date.now()}`);
  await call("POST", "/api/logout").catch(() =>
    tell("The server cannot be reached, but this browser is logged out."),
  );
}

/** For a logout in another tab, or while this page waited behind Back. @param {() => void} action */
export function onLogout(action) {
  const last = localStorage.getItem("logged-out");
  for (const type of ["storage", "pageshow"])
    addEventListener(type, () => localStorage.getItem("logged-out") === last || action());
}

/** Named as the server names its own, since browsers share cookies among ports. @param {string} name */
const cookie = (name) => `crosstable-${location.port || "login"}-${name}=1`;

/** @param {string} name */
export const hasCookie = (name) => document.cookie.split("; ").includes(cookie(name));

/** @param {string} name */
export function setCookie(name, attributes = "") {
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore exists only on HTTPS.
  document.cookie = `${cookie(name)}; path=/; samesite=lax${attributes}`;
}
