// Python, in a worker of the sandboxed frame. Students' code runs here, so nothing that it posts is trusted.
// Its first message has the runtime's files, and each later one is for crosstable/workshop/worker.py.

const SIGALRM = 14;
const BEAT_MS = 250;

let due = Number.POSITIVE_INFINITY;
let isLate = false;
let lastBeat = 0;

/** Shows the page that a bot is still within its time, however long that is. */
function beat() {
  const now = performance.now();
  if (due === Number.POSITIVE_INFINITY || now < lastBeat + BEAT_MS) return;
  lastBeat = now;
  postMessage(true);
}

/** It is set before each call of a bot. @param {number} seconds */
function alarm(seconds) {
  [due, isLate] = [seconds ? performance.now() + 1000 * seconds : Number.POSITIVE_INFINITY, false];
  beat();
}

// Python polls this for signals. It is meant to be a SharedArrayBuffer, which plain HTTP does not have.
const signals = {
  get 0() {
    if (!isLate) beat();
    if (performance.now() < due) return 0;
    isLate = true;
    due = performance.now() + BEAT_MS; // Again and again, for a bot that catches it.
    return SIGALRM;
  },
  set 0(_) {},
};

/** @param {Record<string, ArrayBuffer>} files */
async function startPython(files) {
  // Pyodide would wait for ever.
  if (!WebAssembly.validate(files["pyodide.asm.wasm"])) throw new Error("Its WebAssembly is too old.");
  const load = (/** @type {string} */ name) =>
    import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(load),
  );
  // Nothing can be fetched from here, so Pyodide is served from memory.
  const realFetch = fetch;
  globalThis.fetch = async (url) =>
    new Response(files[String(url).replace(/.*\//, "")], { headers: { "Content-Type": "application/wasm" } });
  const pyodide = await loadPyodide({ indexURL: "file:///", createPyodideModule, stdin: () => null });
  globalThis.fetch = realFetch;
  pyodide.unpackArchive(files["crosstable.zip"], "zip", { extractDir: pyodide._api.sitePackages });
  const worker = pyodide.pyimport("crosstable.workshop.worker").Worker(alarm);
  pyodide.setInterruptBuffer(signals);
  return worker;
}

self.onmessage = async ({ data: files }) => {
  try {
    const worker = await startPython(files);
    self.onmessage = ({ data }) => postMessage(worker.receive(data));
    postMessage(JSON.stringify({ type: "ready" }));
  } catch (error) {
    postMessage(JSON.stringify({ type: "unable", why: String(error) }));
  }
};
