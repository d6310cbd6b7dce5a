// Keeps unpublished work in the browser.
//
// Each tab has its own draft in sessionStorage, which outlasts a reload and Back. A copy in localStorage
// outlasts the tab. A new tab takes over the latest copy, and removes it with its first change. If the copy's
// first tab is still open, that puts it back: at once, or when it next shows the page.

const PREFIX = "draft ";

/** A browser would copy this tab's drafts to it, and they would come back from there once published. */
export function openTabWithoutDrafts() {
  const tab = open();
  for (const key of Object.keys(sessionStorage))
    if (key.startsWith(PREFIX)) tab?.sessionStorage.removeItem(key);
  return tab;
}

/** @template {object} Draft */
export class DraftStore {
  /** @param {string} scope Whose drafts these are, and of what. */
  constructor(scope) {
    this.scope = `${PREFIX}${scope} `;
    addEventListener("storage", ({ key }) => key === this.#own()?.key && this.#keepCopy());
    // With no copy left, the tab that took it over has published or discarded it.
    addEventListener("pageshow", () => this.#copies().length && this.#keepCopy());
  }

  /** This tab's draft, or else the latest that any tab saved. @returns {{draft: Draft, time: number} | null} */
  load() {
    if (sessionStorage.getItem(this.scope) === null) {
      const latest = this.#copies().pop();
      if (latest) sessionStorage.setItem(this.scope, localStorage.getItem(latest) ?? "null");
    }
    return this.#own();
  }

  /** Makes one draft of those of all tabs, the latest first. @param {(drafts: Draft[]) => Draft | null} merge */
  mergeAll(merge) {
    const keys = this.#copies().reverse();
    this.save(merge(keys.map((key) => JSON.parse(localStorage.getItem(key) ?? "{}").draft).filter(Boolean)));
    for (const key of keys) localStorage.removeItem(key);
  }

  /** Under a new key each time, so that two tabs never write to one. @param {Draft | null} draft */
  save(draft) {
    const [before, time] = [this.#own(), Date.now()];
    const key = `${this.scope}${time} ${Math.random()}`;
    const saved = JSON.stringify(draft && { key, time, draft });
    sessionStorage.setItem(this.scope, saved);
    if (draft) localStorage.setItem(key, saved);
    if (before) localStorage.removeItem(before.key);
  }

  /** Under its old key, since it is no later than it was. */
  #keepCopy() {
    const own = this.#own();
    if (own && localStorage.getItem(own.key) === null) localStorage.setItem(own.key, JSON.stringify(own));
  }

  #copies() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.scope))
      .sort();
  }

  #own() {
    return JSON.parse(sessionStorage.getItem(this.scope) ?? "null");
  }
}
