// The student's files for one game: their tabs, the editor, and the buttons that make, rename and remove them.

import { confirmed } from "../dialogs.js";
import { button, byId, fieldById, fill, html } from "../dom.js";
import { keepingPlace } from "../focus.js";
import { Editor } from "./editor.js";
import { nameProblem, openFiles } from "./files.js";
import { remember, remembered } from "./query.js";

const FIRST_FILE = "bot.py";

export class Project {
  /** The open file. */
  current = remembered("file") || FIRST_FILE;
  /** Whether anything has been typed since the last job began. */
  isEdited = false;
  #lastBot = FIRST_FILE;
  #isVisiting = false;
  #files;
  #starter;

  /** @param {string} game @param {string} kit @param {string} starter */
  static async open(game, kit, starter) {
    /** @type {Project | undefined} */
    let project;
    const files = await openFiles(game, byId("saved"), (moved) =>
      project?.show(moved.get(project.current) ?? project.current, project.#isVisiting),
    );
    project = new Project(files, kit, starter);
    return project;
  }

  /** @param {Awaited<ReturnType<typeof openFiles>>} files @param {string} kit @param {string} starter */
  constructor(files, kit, starter) {
    this.#files = files;
    this.#starter = starter;
    this.editor = new Editor(byId("editor"), kit, (text) => {
      this.isEdited = true;
      files.write(this.current, text);
    });
    byId("new-file").onclick = () => this.#create();
    byId("rename-file").onclick = () => this.#rename();
    byId("download-file").onclick = () => this.#download();
    byId("delete-file").onclick = () => this.#delete();
    this.show(this.current);
  }

  /** The text of each by its name. The starter stands in for a first file, and is saved only once it is edited. */
  get texts() {
    const saved = this.#files.names().map((name) => [name, this.#files.read(name) ?? ""]);
    return new Map(/** @type {[string, string][]} */ (saved.length ? saved : [[FIRST_FILE, this.#starter]]));
  }

  /** The file to run: the open one, unless that is only a module of helpers, or a traceback opened it. */
  get bot() {
    const chosen = this.#isVisiting ? this.#lastBot : this.current;
    return [chosen, this.#lastBot].find((name) => this.#bots.includes(name)) ?? this.current;
  }

  get #bots() {
    return [...this.texts].flatMap(([name, text]) =>
      /\b(Player|Trucker)\b|ask_move/.test(text) ? name : [],
    );
  }

  /** With `isVisiting`, the bot stays the same. @param {string} wanted */
  show(wanted, isVisiting = false) {
    const { texts } = this;
    const names = [...texts.keys()];
    this.#lastBot = this.bot;
    this.#isVisiting = isVisiting;
    this.current = texts.has(wanted) ? wanted : names[0];
    this.editor.show(this.current, texts.get(this.current) ?? "");
    const tabs = names.map((name) =>
      button(name, () => this.show(name), { class: "slim", "aria-pressed": String(name === this.current) }),
    );
    keepingPlace(byId("files"), () => fill(byId("files"), ...tabs));
    const opponent = fieldById("opponent");
    const chosen = opponent.value;
    const own = this.#bots.map((name) => html("option", { value: `file:${name}` }, name));
    document.getElementById("own-opponents")?.replaceChildren(...own);
    opponent.value = chosen;
    opponent.value ||= opponent.querySelector("option")?.value ?? "";
    remember({ file: this.current !== FIRST_FILE && this.current });
  }

  #keepStarter() {
    if (!this.#files.names().length) this.#files.write(FIRST_FILE, this.#starter);
  }

  #create() {
    this.#keepStarter();
    this.#askName(this.#files.freeName(FIRST_FILE), (name) => this.#files.write(name, this.#starter));
  }

  #rename() {
    this.#askName(this.current, (name) => {
      this.#keepStarter();
      this.#files.rename(this.current, name);
    });
  }

  /** @param {string} offered @param {(name: string) => void} use */
  #askName(offered, use) {
    const [dialog, field] = [/** @type {HTMLDialogElement} */ (byId("naming")), fieldById("file-name")];
    field.value = offered;
    fill(byId("naming-error"));
    dialog.onsubmit = (event) => {
      event.preventDefault();
      const typed = field.value.trim();
      const name = typed.includes(".") ? typed.replace(/\.py$/i, ".py") : `${typed}.py`;
      const isTaken = name !== offered && this.texts.has(name);
      const problem = nameProblem(name) ?? (isTaken && `You have a file called ${name} already.`);
      if (problem) return fill(byId("naming-error"), problem);
      if (!this.texts.has(name)) use(name);
      dialog.close();
      this.show(name);
    };
    dialog.showModal();
    field.setSelectionRange(0, offered.lastIndexOf("."));
  }

  #download() {
    const href = URL.createObjectURL(
      new Blob([this.texts.get(this.current) ?? ""], { type: "text/x-python" }),
    );
    html("a", { href, download: this.current }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async #delete() {
    const name = this.current;
    if (!(await confirmed(`Delete ${name}? It cannot be brought back.`, "Delete"))) return;
    this.#files.remove(name);
    this.show(FIRST_FILE);
  }
}
