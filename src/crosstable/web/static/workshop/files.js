// The student's files, saved as they are typed.
//
// An edit is a draft in the browser until the account has it, and then leaves no trace here. Drafts are kept
// under their owner's name, so the next student's page does not find them. If the file has changed elsewhere
// meanwhile, the edit becomes a file of its own.

import { messageOf } from "../api.js";
import { fill, html, say } from "../dom.js";
import { DraftStore } from "../draft-store.js";
import { onLogout } from "../logout.js";
import { accountStore, fetchFiles, GuestStore, leave } from "./file-stores.js";

/**
 * An edit was made from `revision`, and null text deletes. `sent` is a text whose fate is not yet known.
 * @typedef {{text: string | null, revision: number, sent?: string | null}} Edit
 * @typedef {(moved: Map<string, string>) => void} OnChange
 */

const SAVE_MS = 1000;
const RETRY_MS = 2000;
// Another try would fare no better.
const FINAL = ["too_large", "too_many", "bad_request"];

/** @param {string} name */
export const nameProblem = (name) =>
  /^\w[\w.-]{0,63}$/.test(name)
    ? null
    : "A file's name has up to 64 letters a to z, digits, hyphens, underscores and dots, as in my-bot.py.";

/**
 * `onChange` is called when files change from outside, with the new names of any edits that had to move.
 * @param {string} game @param {HTMLElement} status @param {OnChange} onChange
 */
export async function openFiles(game, status, onChange) {
  onLogout(leave);
  for (;;) {
    const account = await fetchFiles().catch((error) => say(status, `${messageOf(error)} Trying again…`));
    if (account) return new Files(game, account.owner, status, onChange).open(account.files);
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

export class Files {
  /** @type {Map<string, import("./file-stores.js").Saved>} */
  #saved = new Map();
  /** @type {Map<string, Edit>} */
  #edits = new Map();
  #guest = new GuestStore();
  #state = html("span");
  #notice = html("strong", { role: "status" });
  #problem = "";
  #isInBrowser = true;
  #isStale = false;
  #timer = 0;
  #work = Promise.resolve();
  #folder;
  #store;
  #drafts;
  #onChange;

  /** @param {string} game @param {string | null} owner @param {HTMLElement} status @param {OnChange} onChange */
  constructor(game, owner, status, onChange) {
    this.#folder = `${game.replace(/[^\w-]/g, "-").slice(0, 40)}/`; // A draft's key is no plain name.
    this.#onChange = onChange;
    this.#store = owner ? accountStore(owner) : this.#guest;
    /** @type {DraftStore<[string, Edit][]> | null} */
    this.#drafts = owner ? new DraftStore(`workshop 1 ${owner}`) : null;
    fill(status, this.#state, " ", this.#notice, ...(owner ? [] : [this.#ownComputerBox()]));
  }

  /** Takes over what other tabs, and a guest, have left. @param {Map<string, import("./file-stores.js").Saved>} saved */
  async open(saved) {
    const guests = await this.#guest.list();
    this.#saved = this.#drafts ? saved : guests;
    if (this.#drafts) {
      this.#drafts.mergeAll((drafts) => {
        for (const [path, edit] of drafts.flat()) this.#adopt(path, edit);
        for (const [path, { text }] of guests) this.#adopt(path, { text, revision: 0 });
        return this.#edits.size ? [...this.#edits] : null;
      });
      this.#guest.clear();
    }
    const catchUp = () => {
      this.#isStale ||= !document.hidden;
      this.#sync();
      // A guest may have logged in, in another tab.
      if (!this.#drafts)
        fetchFiles().then(
          ({ owner }) => owner && location.reload(),
          () => {},
        );
    };
    for (const type of ["focus", "visibilitychange"]) addEventListener(type, catchUp);
    addEventListener("beforeunload", (event) => {
      if (this.#edits.size && !(this.#drafts && this.#isInBrowser)) event.preventDefault();
    });
    this.#sync();
    return this;
  }

  names() {
    const paths = [...new Set([...this.#saved.keys(), ...this.#edits.keys()])];
    const here = paths.filter((path) => path.startsWith(this.#folder) && this.#text(path) !== undefined);
    return here.map(nameOf).sort();
  }

  /** @param {string} name */
  read(name) {
    return this.#text(this.#folder + name);
  }

  /** @param {string} name @param {string | null} text */
  write(name, text) {
    const path = this.#folder + name;
    if ((this.#text(path) ?? null) === text) return;
    const edit = this.#edits.get(path) ?? { revision: this.#saved.get(path)?.revision ?? 0 };
    this.#edits.set(path, Object.assign(edit, { text }));
    this.#edited();
  }

  /** @param {string} name */
  remove(name) {
    this.write(name, null);
  }

  /** @param {string} from @param {string} to */
  rename(from, to) {
    if (from === to) return;
    this.write(to, this.read(from) ?? "");
    this.remove(from);
  }

  /** @param {string} name */
  freeName(name) {
    return nameOf(this.#freePath(this.#folder + name));
  }

  /** @param {string} path */
  #text(path) {
    return (this.#edits.get(path) ?? this.#saved.get(path))?.text ?? undefined;
  }

  /** @param {string} path */
  #freePath(path) {
    const [, stem = "", ending = ""] = path.match(/^(.*?)(?:-\d+)?(\.\w{1,8})?$/) ?? [];
    let free = path;
    for (let number = 2; this.#saved.has(free) || this.#edits.has(free); number++)
      free = `${stem.slice(0, stem.indexOf("/") + 50)}-${number}${ending}`;
    return free;
  }

  /** @param {string} path @param {Edit} edit */
  #adopt(path, edit) {
    const rival = this.#edits.get(path);
    if (!rival) this.#edits.set(path, edit);
    else if (rival.text !== edit.text) this.#keepApart(path, edit);
  }

  /** Returns the name of the new file. A deletion just gives way. @param {string} path @param {Edit} edit */
  #keepApart(path, { text }) {
    if (text === null) return null;
    const free = this.#freePath(path);
    this.#edits.set(free, { text, revision: 0 });
    say(this.#notice, `${nameOf(path)} was also written elsewhere. Both are kept: see ${nameOf(free)}.`);
    return nameOf(free);
  }

  #edited() {
    this.#keepDrafts();
    if (!this.#drafts) this.#sync();
    else if (this.#edits.size) this.#timer ||= setTimeout(() => this.#sync(), SAVE_MS);
  }

  #keepDrafts() {
    try {
      this.#drafts?.save(this.#edits.size ? [...this.#edits] : null);
      this.#isInBrowser = true;
    } catch {
      this.#isInBrowser = false; // Its storage is full, but the account can still be tried.
    }
    const where = this.#drafts && this.#isInBrowser ? "Saved only in this browser." : "Not saved.";
    if (this.#edits.size) say(this.#state, this.#problem ? `${where} ${this.#problem}` : "Saving…");
    else if (this.#drafts) say(this.#state, "Saved with your account.");
    else if (this.#guest.stays) say(this.#state, "Saved in this browser.");
    else say(this.#state, "Saved until you close the browser. Log in to keep your work.");
  }

  /** One pass at a time, so that no answer overtakes another. */
  #sync() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#work = this.#work.then(async () => {
      try {
        const refusals = [];
        // Deletions go last, after the new name of a file that is renamed.
        const edits = [...this.#edits].sort(([, a], [, b]) => +(a.text === null) - +(b.text === null));
        for (const [path, edit] of edits) refusals.push(await this.#send(path, edit));
        if (this.#isStale) await this.#refresh();
        this.#problem = refusals.find(Boolean) ?? "";
        if (!this.#problem || refusals.includes("")) this.#timer ||= this.#later(SAVE_MS);
      } catch (error) {
        this.#problem = messageOf(error);
        this.#timer ||= this.#later(RETRY_MS);
      }
      this.#keepDrafts();
    });
  }

  /** @param {number} ms */
  #later(ms) {
    return this.#edits.size ? setTimeout(() => this.#sync(), ms) : 0;
  }

  /** Returns why it is refused for good, or "". @param {string} path @param {Edit} edit */
  async #send(path, edit) {
    // A text whose answer was lost goes again first. Or the next would seem to conflict with it.
    if (edit.sent === undefined) edit.sent = edit.text;
    const text = edit.sent;
    this.#keepDrafts();
    try {
      edit.revision = await this.#store.put(path, text, edit.revision);
    } catch (error) {
      const { reason } = /** @type {{reason?: string}} */ (error);
      // After any refusal, since the login may have changed.
      if (reason) await this.#refresh(reason === "conflict" ? path : "");
      if (reason === "conflict") return "";
      if (!FINAL.includes(reason ?? "")) throw error;
      edit.sent = undefined;
      return edit.text === text ? `${nameOf(path)}: ${messageOf(error)}` : "";
    }
    edit.sent = undefined;
    if (text === null) this.#saved.delete(path);
    else this.#saved.set(path, { text, revision: edit.revision });
    if (edit.text === text) this.#edits.delete(path);
    return "";
  }

  /** @param {string} [conflicting] The path of an edit that must make way. */
  async #refresh(conflicting = "") {
    const shown = () => JSON.stringify(this.names().map((name) => [name, this.read(name)]));
    const saved = await this.#store.list();
    const [before, edit, moved] = [shown(), this.#edits.get(conflicting), new Map()];
    [this.#saved, this.#isStale] = [saved, false];
    if (edit) {
      const name = this.#keepApart(conflicting, edit);
      this.#edits.delete(conflicting);
      if (name && conflicting.startsWith(this.#folder)) moved.set(nameOf(conflicting), name);
    }
    if (edit || shown() !== before) this.#onChange(moved);
    if (edit) this.#edited();
  }

  #ownComputerBox() {
    const box = /** @type {HTMLInputElement} */ (html("input", { type: "checkbox" }));
    box.checked = this.#guest.stays;
    box.addEventListener("change", () => {
      this.#guest.stays = box.checked;
      this.#keepDrafts();
    });
    return html("label", { class: "choice" }, box, "This is my own computer: keep my work here");
  }
}

/** @param {string} path */
const nameOf = (path) => path.slice(path.indexOf("/") + 1);
