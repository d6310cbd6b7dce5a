// Calls to the HTTP API. A failure is thrown as an Error whose message can be shown.

/** A Blob is sent as it is, anything else as JSON. @param {string} method @param {string} path @param {unknown} [body] */
export async function call(method, path, body) {
  const asJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(path, {
    method,
    headers: { "Content-Type": asJson ? "application/json" : "application/octet-stream" },
    body: asJson ? JSON.stringify(body) : /** @type {Blob | undefined} */ (body),
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(answer?.message ?? `The server answered: ${response.statusText}.`);
  return answer;
}

/** @param {unknown} error */
export const messageOf = (error) => /** @type {Error} */ (error).message;
