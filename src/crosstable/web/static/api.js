// Calls to the HTTP API. A failure is thrown as an Error whose message can be shown, with a refusal's `reason`.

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
  if (response.ok) return answer;
  throw refusal(answer?.reason, answer?.message ?? `The server answered: ${response.statusText}.`);
}

/** @param {string | undefined} reason @param {string} message */
export const refusal = (reason, message) => Object.assign(new Error(message), { reason });

/** A chosen file. A browser refuses to read one that was saved anew since. @param {HTMLInputElement} field */
export async function contentOf(field, file = /** @type {File} */ (field.files?.[0])) {
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    if ([...(field.files ?? [])].includes(file)) field.value = ""; // Or choosing the same file would count as no change.
    throw new Error(`${file.name} has changed or moved since you chose it; choose it again.`);
  }
}

/** @param {unknown} error */
export const messageOf = (error) => /** @type {Error} */ (error).message;
