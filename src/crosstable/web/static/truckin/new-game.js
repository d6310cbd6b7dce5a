// The dialog in which whoever is in charge of a room lays a new road. It stays open until the server agrees.

import { byId, fieldById, fill } from "../dom.js";
import { valuesOf } from "../forms.js";
import { inLabels } from "../labels.js";

/** @import { Message } from "../link.js" */

export class NewGameDialog {
  /** The room's settings, with which the dialog opens. @type {Record<string, any>} */
  settings = {};
  #dialog = /** @type {HTMLDialogElement} */ (byId("new-game"));
  #form = /** @type {HTMLFormElement} */ (byId("road-form"));
  #fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (this.#form.querySelectorAll("[name]"))];
  #valuesAtFirst = "";
  #awaitsAnswer = false;

  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.send = send;
    byId("open-new-game").addEventListener("click", () => this.#open());
    byId("reuse").addEventListener("click", () => this.#ask({ type: "reuse_game" }));
    this.#form.addEventListener("input", () => this.#greyOutWhatIsUnused());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#askForNewRoad();
    });
  }

  /** True if the message is a refusal that the dialog has shown. @param {Message} message */
  receive({ type, match, message }) {
    const refused = type === "refused" && !match;
    if (!this.#awaitsAnswer || !(refused || ["new_game", "reuse_game", "lost"].includes(type))) return false;
    this.#awaitsAnswer = false;
    if (refused) this.#complain(inLabels(message, this.#form));
    else if (type === "lost") this.#complain("The connection was lost before the server answered.");
    else this.#dialog.close();
    return refused && this.#dialog.open;
  }

  #open() {
    this.#form.reset();
    for (const field of this.#fields) {
      const value = this.settings[field.name];
      if (value !== undefined)
        Object.assign(field, field.type === "checkbox" ? { checked: value } : { value });
    }
    this.#valuesAtFirst = JSON.stringify(valuesOf(this.#form));
    this.#greyOutWhatIsUnused();
    this.#dialog.showModal();
  }

  #greyOutWhatIsUnused() {
    const hasWorld = Boolean(fieldById("world-file").files?.length);
    const changed = hasWorld || JSON.stringify(valuesOf(this.#form)) !== this.#valuesAtFirst;
    fieldById("road-settings").disabled = hasWorld;
    fieldById("reuse").disabled = changed;
    fill(byId("lay-road"), hasWorld ? "Load the world" : "New road");
    this.#complain("");
  }

  async #askForNewRoad() {
    const file = fieldById("world-file").files?.[0];
    if (!file) return this.#ask({ type: "new_game", settings: valuesOf(this.#form) });
    try {
      // The server would take a null for no world, and lay a new road.
      this.#ask({ type: "new_game", world: JSON.parse(await file.text()) ?? {} });
    } catch {
      this.#complain(`${file.name} is not a saved world: it is not valid JSON.`);
    }
  }

  /** @param {Message} request */
  #ask(request) {
    this.#awaitsAnswer = true;
    this.send(request);
  }

  /** @param {string} complaint */
  #complain(complaint) {
    fill(byId("road-error"), complaint);
  }
}
