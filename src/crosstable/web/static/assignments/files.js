// Chosen files, as the routes of assignments take them.

import { contentOf } from "../api.js";

/** @param {Blob} content @returns {Promise<string>} */
export const inBase64 = (content) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(content);
  });

/** In Base64, by name. @param {HTMLInputElement} field */
export async function encodedFiles(field) {
  /** @type {Map<string, string>} */
  const encoded = new Map();
  for (const file of [...(field.files ?? [])]) {
    if (encoded.has(file.name)) throw new Error(`Two files are called ${file.name}; put them in a zip.`);
    encoded.set(file.name, await inBase64(await contentOf(field, file)));
  }
  return Object.fromEntries(encoded);
}
