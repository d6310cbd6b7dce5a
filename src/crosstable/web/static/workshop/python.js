// The page's side of Python: it fetches the runtime, and keeps one interpreter at work and a spare one warm.
// The page does the fetching because the frame may reach no address, and would be given no cache.

import { html } from "../dom.js";

/** @typedef {{type: string} & Record<string, any>} Report A student's code can forge one, so it is only ever shown. */

const FRAME = "/workshop/frame";
const RUNTIME = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "pyodide-lock.json",
];
/** Longer than a bot may take to load, so this ends only what the clock inside Python cannot. */
const SILENT_SECONDS = 12;
const GRACE_MS = 1500;
const UNABLE =
  "Sorry, this browser cannot run Python. A recent Chrome, Edge, Firefox or Safari can, and you can still write and download your files here.";
const ENDED =
  "Python broke down, perhaps for lack of memory or from an endless recursion. It has been started again.";
const SILENT = `Your bot did not answer for ${SILENT_SECONDS} seconds, and was stopped. Look for a loop that never ends.`;

/** One worker. It answers each message with one report, and the first report says whether it could start. */
class Interpreter {
  #port;
  /** @type {{resolve: (report: Report) => void, reject: (error: Error) => void} | null} */
  #asker = null;
  #timer = 0;
  isReady = false;
  isEnded = false;
  /** Resolves once it is idle or has ended, and rejects if it could not start. @type {Promise<unknown>} */
  settled;

  /** @param {Window} frame @param {Record<string, ArrayBuffer>} files */
  constructor(frame, files) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = ({ data }) => this.#hear(data);
    frame.postMessage(files, "*", [port2]);
    this.settled = this.#reply()
      .catch(() => ({ type: "unable", why: "Its worker did not start." }))
      .then(({ type, why }) => {
        this.isReady = type === "ready";
        if (this.isReady) return;
        this.end();
        console.warn(why);
        throw new Error(UNABLE);
      });
    this.settled.catch(() => {}); // Nobody may be waiting for a spare.
  }

  get isIdle() {
    return this.isReady && !this.isEnded && !this.#asker;
  }

  /** @param {object} message */
  ask(message) {
    if (this.isEnded) return Promise.reject(new Error(ENDED));
    this.#port.postMessage(JSON.stringify(message));
    this.#watch();
    const reply = this.#reply();
    this.settled = reply.catch(() => {});
    return reply;
  }

  /** Only ending the worker interrupts a computation, and a new one is slow to start, so it may finish a short one. */
  dismiss() {
    const asker = this.#asker;
    if (asker) setTimeout(() => asker === this.#asker && this.end(), GRACE_MS);
  }

  end(why = ENDED) {
    this.isEnded = true;
    this.#port.postMessage(false);
    this.#port.onmessage = null;
    this.#answered()?.reject(new Error(why));
  }

  /** @returns {Promise<Report>} */
  #reply() {
    return new Promise((resolve, reject) => {
      this.#asker = { resolve, reject };
    });
  }

  #answered() {
    const asker = this.#asker;
    this.#asker = null;
    clearTimeout(this.#timer);
    return asker;
  }

  /** It counts its own ticks, so that a laptop's sleep is not blamed on the bot. */
  #watch(secondsLeft = SILENT_SECONDS) {
    clearTimeout(this.#timer);
    if (secondsLeft) this.#timer = setTimeout(() => this.#watch(secondsLeft - 1), 1000);
    else this.end(SILENT);
  }

  /** @param {string | boolean} data */
  #hear(data) {
    if (data === true) return this.isReady && this.#asker && this.#watch();
    try {
      const report = JSON.parse(String(data));
      if (typeof report.type !== "string") return this.end();
      this.#answered()?.resolve(report);
    } catch {
      this.end();
    }
  }
}

/** @param {string} kit */
async function fetchRuntime(kit) {
  const paths = [...RUNTIME.map((name) => `pyodide/${name}`), "crosstable.zip"];
  const files = paths.map(async (path) => {
    const response = await fetch(kit + path);
    if (!response.ok) throw new Error(response.statusText);
    return [path.replace(/.*\//, ""), await response.arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(files));
}

/** Resolves to a maker of interpreters. @param {string} kit */
async function openSandbox(kit) {
  if (typeof WebAssembly === "undefined") throw new Error(UNABLE);
  const frame = /** @type {HTMLIFrameElement} */ (
    html("iframe", { src: FRAME, sandbox: "allow-scripts", title: "Python", hidden: true })
  );
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  document.body.append(frame);
  // A frame does not say if it failed to load, and the runtime may come from the cache while the hall is away.
  const [files] = await Promise.all([fetchRuntime(kit), fetch(FRAME)]).catch(() => {
    frame.remove();
    throw new Error(
      "Python could not be downloaded from the hall. Press Run to try again, or reload the page.",
    );
  });
  await loaded;
  return () => new Interpreter(/** @type {Window} */ (frame.contentWindow), files);
}

export class Python {
  /** @type {ReturnType<typeof openSandbox> | null} */
  #sandbox = null;
  /** One to work, and a spare. @type {Interpreter[]} */
  #interpreters = [];

  /** @param {string} kit The address of the runtime's files. */
  constructor(kit) {
    this.kit = kit;
  }

  get isReady() {
    return this.#interpreters.some((each) => each.isReady && !each.isEnded);
  }

  /** Resolves to an idle interpreter, and then starts a spare. Rejects with words for the student. */
  async start() {
    this.#sandbox ??= openSandbox(this.kit).catch((error) => {
      this.#sandbox = null;
      throw error;
    });
    const create = await this.#sandbox;
    for (;;) {
      this.#interpreters = this.#interpreters.filter((each) => !each.isEnded);
      const idle = this.#interpreters.find((each) => each.isIdle);
      if (this.#interpreters.length < (idle ? 2 : 1)) this.#interpreters.push(create());
      if (idle) return idle;
      await Promise.race(this.#interpreters.map((each) => each.settled));
    }
  }

  /**
   * Does a job of crosstable/workshop/worker.py. Whatever `onReport` returns is the answer to that report.
   * @param {object} job @param {(report: Report) => unknown} onReport @param {AbortSignal} signal
   */
  async work(job, onReport, signal) {
    const interpreter = await this.start();
    const dismiss = () => interpreter.dismiss();
    signal.addEventListener("abort", dismiss);
    try {
      /** @type {object} */
      let message = { start: job };
      while (!signal.aborted) {
        const report = await interpreter.ask(message);
        if (report.type === "done" || signal.aborted) return;
        message = { answer: await onReport(report) };
      }
    } finally {
      signal.removeEventListener("abort", dismiss);
      if (interpreter.isEnded) this.start().catch(() => {});
    }
  }
}
