// The page's WebSocket. It answers heartbeats, notices silence, and dials again.

import { hideBanner, showBanner, showServerGone } from "./banner.js";

/** @typedef {{type: string} & Record<string, any>} Message */

const SILENCE_MS = 4000;
const REDIAL_MS = 1000;
const DISMISSALS = ["taken_over", "kicked", "revoked"];

/** Why nothing can be played after each of these messages; empty once it can. @type {Record<string, string>} */
export const STANDSTILLS = { lost: "Not connected.", welcome: "", held_up: "Play is held up.", going_on: "" };

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;

  /**
   * `receive` gets a "welcome" after each dial, and three messages of our own making: "lost" when the connection
   * closes, "held_up" when the server cannot save, and "going_on" when it can again. After a "lost" with
   * a `dismissal`, it does not dial again.
   * @param {(message: Message) => void} receive
   * @param {Record<string, unknown>} hello
   */
  constructor(receive, hello = {}) {
    this.receive = receive;
    this.hello = { type: "hello", protocol: 1, kind: "person", ...hello };
    this.#dial();
  }

  /** @param {Message} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  hangUp() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    socket?.close();
  }

  #dial() {
    this.hangUp();
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`);
    this.#socket = socket;
    this.#expectNews();
    socket.onopen = () => this.send(this.hello);
    socket.onclose = () => socket === this.#socket && this.#lose();
    socket.onmessage = (frame) => {
      for (const message of JSON.parse(frame.data)) if (socket === this.#socket) this.#hear(message);
    };
  }

  /** @param {Message} message */
  #hear(message) {
    this.#expectNews();
    if (message.type === "heartbeat") this.send({ type: "heartbeat" });
    if (message.type === "welcome") hideBanner();
    if (DISMISSALS.includes(message.reason)) {
      this.hangUp();
      const label = message.reason === "taken_over" ? "Play here" : "Reload";
      showBanner(message.message, { label, action: () => location.reload() });
      this.receive({ type: "lost", dismissal: message.message });
    } else if (message.type === "notice" && message.reason === "store_failed" && !message.match) {
      showBanner(message.message);
      this.receive({ type: "held_up" });
    } else if (message.reason === "not_found" && !message.match) {
      // The page's tournament has been erased.
      this.hangUp();
      showBanner(message.message, { label: "Home", action: () => location.assign("/") });
      this.receive({ type: "lost", dismissal: message.message });
    } else if (message.reason === "store_recovered") {
      hideBanner();
      this.receive({ type: "going_on" });
    } else this.receive(message);
  }

  #expectNews() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), SILENCE_MS);
  }

  #lose() {
    this.hangUp();
    showServerGone(() => this.#dial());
    // Spread out, so that a whole room does not dial in the same instant.
    this.#timer = setTimeout(() => this.#dial(), REDIAL_MS * (0.5 + Math.random()));
    this.receive({ type: "lost" });
  }
}
