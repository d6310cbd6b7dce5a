// A guest's name and key. They stay in this browser, so that a guest who reloads the page keeps their seat.

import { byId, fieldById } from "./dom.js";

export const NAME_REFUSALS = ["bad_name", "name_taken", "no_guests", "no_name"];

/** What a guest adds to the hello. With a login, it only proves which guest they were. @param {string} name */
export function guestHello(name) {
  const key = localStorage.getItem("guest-key") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  localStorage.setItem("guest-key", key);
  return { name, guest_key: key };
}

/** Only this tab's: another tab may be someone else. */
export const knownName = () => sessionStorage.getItem("guest-name");

/** @param {string} name */
export function keepName(name) {
  for (const kept of [sessionStorage, localStorage]) kept.setItem("guest-name", name);
}

/** @param {(name: string) => void} join */
export function offerNameForm(join) {
  fieldById("guest-name").defaultValue = localStorage.getItem("guest-name") ?? "";
  byId("name-form").addEventListener("submit", (event) => {
    event.preventDefault();
    join(fieldById("guest-name").value);
  });
}
