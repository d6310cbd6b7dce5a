// The trucks, the bandits and the gas truck, moving along the road.

import { svg } from "../dom.js";
import { colourOf, dollars, shortName, trucksOf } from "./values.js";

/** @import { Road, Point } from "./road.js" */
/** @import { RoadEvent, RoadView } from "./values.js" */

const BODIES = {
  truck: "M-36-26h50v36h-50zM16-14h11l9 12v12h-20z",
  bandit: "M-36 10v-18l8-2l7-14h36l8 14l13 3v17z",
  tanker: "M-24-15h26a12 12 0 0 1 0 24h-26a12 12 0 0 1 0-24zM15-10h11l9 10v10h-20z",
};
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {keyof typeof BODIES} kind @param {string} name */
function drawVehicle(kind, name, style = "") {
  const label = shortName(name);
  return svg(
    "g",
    { class: `vehicle ${kind} ${style}` },
    svg("path", { class: "body", d: BODIES[kind] }),
    ...[-22, 23].map((cx) => svg("circle", { class: "wheel", cx, cy: 12, r: 7 })),
    svg(
      "text",
      {
        x: kind === "bandit" ? -1 : -11,
        y: kind === "tanker" ? 3 : -2,
        textLength: (label.length > 4 || /\P{ASCII}.{2}/u.test(label)) && 46,
        lengthAdjust: "spacingAndGlyphs",
      },
      label,
    ),
  );
}

/** @param {Point} point */
const translation = ([x, y]) => `translate(${x}px, ${y}px)`;

/** At an even speed, whatever the lengths of the legs. @param {Element} vehicle @param {Point[]} route */
function travel(vehicle, route, longest = 900) {
  let length = 0;
  const reached = route.map(([x, y], n) => {
    length += n && Math.hypot(x - route[n - 1][0], y - route[n - 1][1]);
    return length;
  });
  const frames = route.map((point, n) => ({
    transform: translation(point),
    offset: reached[n] / (length || 1),
  }));
  return vehicle.animate(frames, { duration: Math.min(longest, 200 + length / 4), easing: "ease-in-out" });
}

export class Traffic {
  /** @type {Map<string, {element: SVGElement, position: number}>} */
  #vehicles = new Map();

  /** @param {Road} road */
  constructor(road) {
    this.road = road;
  }

  /** With no `events`, it jumps to the view. @param {RoadView} view @param {RoadEvent[]} events @param {number | null} own */
  show(view, events, own) {
    const moving = events.length > 0 && !stillness.matches && !document.hidden;
    const gone = new Set(this.#vehicles.keys());
    /** @type {(key: string, at: {stop: number, place: number}, draw: () => SVGElement) => SVGElement | undefined} */
    const park = (key, { stop, place }, draw) => {
      if (!stop) return;
      gone.delete(key);
      const position = stop + (place % 2 ? 0.25 : -0.25);
      const vehicle = this.#vehicles.get(key) ?? { element: this.road.traffic.appendChild(draw()), position };
      if (moving && vehicle.position !== position)
        travel(vehicle.element, this.road.route(vehicle.position, position));
      vehicle.element.style.transform = translation(this.road.at(position));
      this.#vehicles.set(key, { ...vehicle, position });
      return vehicle.element;
    };
    for (const [name, bandit] of Object.entries(view.bandits))
      park(name, bandit, () => drawVehicle("bandit", name));
    const trucks = trucksOf(view);
    for (const truck of trucks) {
      const element = park(`#${truck.seat}`, truck, () =>
        drawVehicle("truck", truck.driver, colourOf(truck.seat)),
      );
      element?.classList.toggle("own", truck.seat === own);
    }
    for (const key of gone) {
      this.#vehicles.get(key)?.element.remove();
      this.#vehicles.delete(key);
    }
    if (!moving) return;
    const furthestFill = Math.max(
      ...events.map((event) => (event.type === "gas_fill" ? event.new_position : 0)),
    );
    if (furthestFill) this.#sendTanker(furthestFill);
    for (const event of events) {
      const loss = event.type === "robbery" || (event.type === "toll" && event.paid);
      if (loss || "cash" in event) this.#float(trucks[event.seat].stop, loss ? -event.amount : event.amount);
    }
  }

  /** @param {number} stop */
  #sendTanker(stop) {
    const tanker = this.road.traffic.appendChild(drawVehicle("tanker", "GAS"));
    const there = this.road.route(0.4, stop);
    travel(tanker, [...there, ...[...there].reverse()], 5000).onfinish = () => tanker.remove();
  }

  /** @param {number} stop @param {number} amount */
  #float(stop, amount) {
    if (!stop || !amount) return;
    const [x, y] = this.road.at(stop);
    const text = svg(
      "text",
      { class: `takings ${amount < 0 ? "loss" : ""}` },
      `${amount > 0 ? "+" : ""}${dollars(amount)}`,
    );
    const rising = { transform: [translation([x, y - 20]), translation([x, y - 80])], opacity: [1, 1, 0] };
    this.road.traffic.appendChild(text).animate(rising, 1600).onfinish = () => text.remove();
  }
}
