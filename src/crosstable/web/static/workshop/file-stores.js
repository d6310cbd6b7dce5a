// Where saved files live: with the account, or for a guest in this browser. Both refuse a stale change.

import { call, refusal } from "../api.js";
import { hasCookie, setCookie } from "../logout.js";

/**
 * A file's path is `game/name`. `put` deletes it if the text is null, and returns the new revision.
 * @typedef {{text: string, revision: number}} Saved
 * @typedef {{list(): Promise<Map<string, Saved>>,
 *   put(path: string, text: string | null, revision: number): Promise<number>}} FileStore
 */

const ROUTE = "/api/workshop/files";
const GUEST = "workshop guest 1";

/** @returns {Promise<{owner: string | null, files: Map<string, Saved>}>} */
export async function fetchFiles() {
  /** @type {{owner: string | null, files: (Saved & {game: string, name: string})[]}} */
  const { owner, files } = await call("GET", ROUTE);
  return { owner, files: new Map(files.map((file) => [`${file.game}/${file.name}`, file])) };
}

/** For when the files' owner has gone. The page is hidden too, since a browser may ask first and be told to stay. */
export function leave() {
  document.body.hidden = true;
  location.reload();
}

/** @param {string} owner @returns {FileStore} */
export const accountStore = (owner) => ({
  async list() {
    const now = await fetchFiles();
    if (now.owner === owner) return now.files;
    leave();
    throw new Error("You are no longer logged in.");
  },
  async put(path, text, revision) {
    const url = `${ROUTE}/${path}?${new URLSearchParams({ owner, revision: `${revision}` })}`;
    return (await (text === null ? call("DELETE", url) : call("PUT", url, { text })))?.revision ?? 0;
  },
});

/** A guest's files. They end with the browser's session, unless the guest has said that they are to stay. */
export class GuestStore {
  constructor() {
    if (!hasCookie("session") && !this.stays) this.clear();
    setCookie("session");
  }

  get stays() {
    return this.#read().stays;
  }

  set stays(stays) {
    localStorage.setItem(GUEST, JSON.stringify({ ...this.#read(), stays }));
  }

  async list() {
    return new Map(this.#read().files);
  }

  /** @type {FileStore["put"]} */
  async put(path, text, revision) {
    const { stays, files: entries } = this.#read();
    const files = new Map(entries);
    const stored = files.get(path);
    if (stored && stored.revision !== revision && stored.text !== text)
      throw refusal("conflict", "It has been changed in another tab.");
    const next = Math.max((stored?.revision ?? 0) + 1, Date.now());
    if (text === null) files.delete(path);
    else files.set(path, { text, revision: next });
    try {
      localStorage.setItem(GUEST, JSON.stringify({ stays, files: [...files] }));
    } catch {
      throw refusal("too_large", "This browser has no room for it; download it.");
    }
    return next;
  }

  clear() {
    localStorage.removeItem(GUEST);
  }

  /** @returns {{stays: boolean, files: [string, Saved][]}} */
  #read() {
    return JSON.parse(localStorage.getItem(GUEST) ?? "null") ?? { stays: false, files: [] };
  }
}
