// On every page of someone who is logged in: what they wrote as a guest, or while the hall was away, moves to
// their account at once, since they may leave this machine without opening the workshop again. That page does it
// for itself.

const isWaiting = Object.keys(localStorage).some((key) => /^(workshop guest|draft workshop) 1/.test(key));
if (isWaiting && !location.pathname.startsWith("/workshop"))
  import("./files.js").then(({ openFiles }) => openFiles("", document.createElement("p"), () => {}));
