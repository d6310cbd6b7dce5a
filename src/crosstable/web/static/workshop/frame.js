// The sandboxed frame. It starts a worker for each port that the page hands it, and relays between the two.
//
// To the page goes a string for each that it sent, `true` as a sign of life, and `false` once the worker is gone.
// A worker that posts anything else, or too much, is ended here, before it can flood the page.

const MOST_CHARACTERS = 8_000_000;
const MOST_BEATS_A_SECOND = 100;
// From an opaque origin a module worker starts only from a data: URL. It inherits this frame's policy.
const WORKER = `data:text/javascript,${encodeURIComponent(document.getElementById("worker")?.textContent ?? "")}`;

/** @param {MessagePort} page @param {unknown} files */
function relay(page, files) {
  const worker = new Worker(WORKER, { type: "module" });
  let [isAsked, beats, second] = [true, 0, 0];

  function end() {
    worker.terminate();
    page.postMessage(false);
    page.close();
  }

  function mayBeat() {
    const now = Math.floor(performance.now() / 1000);
    [beats, second] = [now === second ? beats + 1 : 1, now];
    return beats <= MOST_BEATS_A_SECOND;
  }

  worker.onmessage = ({ data }) => {
    const isReply = isAsked && typeof data === "string" && data.length <= MOST_CHARACTERS;
    if (!isReply && !(data === true && mayBeat())) return end();
    isAsked &&= !isReply;
    page.postMessage(data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    end();
  };
  page.onmessage = ({ data }) => {
    isAsked = true;
    if (data === false) end();
    else worker.postMessage(data);
  };
  worker.postMessage(files);
}

addEventListener("message", ({ source, data, ports }) => {
  if (source === parent) relay(ports[0], data);
});
