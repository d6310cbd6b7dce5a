// The code editor, which is Ace. Each file keeps its own undo history and cursor.

/** @type {any} */
const { ace } = /** @type {any} */ (globalThis);

export class Editor {
  #ace;
  /** @type {Map<string, any>} */
  #sessions = new Map();
  #isSetting = false;
  #unmark = () => {};

  /** @param {HTMLElement} element @param {string} kit @param {(text: string) => void} onType */
  constructor(element, kit, onType) {
    ace.config.set("useStrictCSP", true);
    ace.config.set("basePath", `${kit}ace`);
    this.#ace = ace.edit(element, {
      theme: { cssClass: "ace-crosstable" }, // editor.css has its colours.
      enableKeyboardAccessibility: true,
      textInputAriaLabel: "Your bot's code",
      showPrintMargin: false,
      showFoldWidgets: false,
      fontSize: "0.95rem",
    });
    this.#ace.renderer.setScrollMargin(8, 8);
    // These open panels that need styles which the page's policy forbids.
    this.#ace.commands.removeCommands(["showSettingsMenu", "openCommandPalette"]);
    this.#ace.on("change", () => {
      this.#unmark();
      if (!this.#isSetting) onType(this.#ace.getValue());
    });
    new ResizeObserver(() => this.#ace.resize()).observe(element);
  }

  /** @param {string} name @param {string} text */
  show(name, text) {
    if (!this.#sessions.has(name)) {
      const session = ace.createEditSession(text, name.endsWith(".py") ? "ace/mode/python" : "ace/mode/text");
      session.setOptions({ useWorker: false, newLineMode: "unix", wrap: true });
      this.#sessions.set(name, session);
    }
    this.#isSetting = true;
    this.#ace.setSession(this.#sessions.get(name));
    if (this.#ace.getValue() !== text) {
      const cursor = this.#ace.getCursorPosition();
      this.#ace.setValue(text, -1);
      this.#ace.moveCursorToPosition(cursor);
    }
    this.#isSetting = false;
  }

  /** Marks a line of the open file, until the next edit. @param {number} line @param {string} text */
  mark(line, text) {
    this.unmark();
    const { session } = this.#ace;
    const marker = session.addMarker(new ace.Range(line - 1, 0, line - 1, 1), "faulty-line", "fullLine");
    session.setAnnotations([{ row: line - 1, text, type: "error" }]);
    this.#ace.resize(true); // The problem's box has just made the editor shorter.
    this.#ace.gotoLine(line, Number.MAX_SAFE_INTEGER);
    this.#unmark = () => {
      session.removeMarker(marker);
      session.clearAnnotations();
      this.#unmark = () => {};
    };
  }

  unmark() {
    this.#unmark();
  }

  focus() {
    this.#ace.focus();
  }
}
