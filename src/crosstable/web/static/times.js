// The server writes times in UTC. This puts each in its reader's zone, also when it is added to the page later.

const format = new Intl.DateTimeFormat(undefined, {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

customElements.define(
  "local-time",
  class extends HTMLElement {
    connectedCallback() {
      const time = /** @type {HTMLTimeElement} */ (this.firstElementChild);
      time.textContent = format.format(new Date(time.dateTime));
    }
  },
);
