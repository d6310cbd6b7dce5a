// Everyone's cash over the course of the game. The scale is logarithmic, since fortunes multiply.

import { fill, svg } from "../dom.js";
import { colourOf, roughDollars, shortName, trucksOf } from "./values.js";

/** @import { RoadView } from "./values.js" */

const [LEFT, RIGHT, TOP, BOTTOM, FLOOR] = [44, 345, 10, 140, 1000];
const LABEL_HEIGHT = 11;

export class Chart {
  element = svg("svg", {
    class: "chart",
    viewBox: "0 0 400 150",
    role: "img",
    "aria-label": "Cash over time",
  });
  /** For each seat, the times at which its cash changed, and to what. @type {[number, number][][]} */
  series = [];

  /** @param {number} duration */
  constructor(duration) {
    this.duration = duration;
  }

  /** @param {RoadView} view */
  note(view) {
    for (const { seat, cash } of trucksOf(view)) {
      this.series[seat] ??= [];
      const points = this.series[seat];
      if (points[points.length - 1]?.[1] !== cash) points.push([view.game.clock, cash]);
    }
  }

  /** Puts what happened before the page was opened in front. @param {[number, number][][]} history */
  recall(history) {
    history.forEach((points, seat) => {
      const until = points[points.length - 1]?.[0] ?? 0;
      this.series[seat] = [...points, ...(this.series[seat] ?? []).filter(([time]) => time > until)];
    });
  }

  /** @param {RoadView} view */
  show(view) {
    const now = view.game.clock;
    const shown = this.series.map((points) => points.filter(([time]) => time <= now));
    const most = shown.flat().reduce((top, [, cash]) => Math.max(top, cash), 100 * FLOOR);
    const decades = Math.ceil(Math.log10(most / FLOOR));
    /** @type {(time: number) => number} */
    const x = (time) => LEFT + ((RIGHT - LEFT) * time) / this.duration;
    /** @type {(cash: number) => number} */
    const y = (cash) => BOTTOM - ((BOTTOM - TOP) * Math.log10(Math.max(cash, FLOOR) / FLOOR)) / decades;
    const scale = Array.from({ length: decades + 1 }, (_, n) => FLOOR * 10 ** n).flatMap((cash) => [
      svg("path", { class: "rule", d: `M${LEFT} ${y(cash)}H${RIGHT}` }),
      svg("text", { x: LEFT - 4, y: y(cash) + 4 }, roughDollars(cash)),
    ]);
    const lines = shown.map((points, seat) => {
      const steps = points.map(([time, cash], n) =>
        n ? `H${x(time)}V${y(cash)}` : `M${x(time)} ${y(cash)}`,
      );
      return (
        steps.length > 0 && svg("path", { class: `line ${colourOf(seat)}`, d: `${steps.join("")}H${x(now)}` })
      );
    });
    // Each line ends in its driver's name, moved aside where two would overlap.
    const leaders = trucksOf(view)
      .sort((a, b) => b.cash - a.cash)
      .slice(0, Math.floor(BOTTOM / LABEL_HEIGHT));
    let above = 0;
    const names = leaders.map(({ driver, cash }, rank) => {
      above = Math.min(
        Math.max(y(cash) + 4, above + LABEL_HEIGHT),
        BOTTOM + 8 - (leaders.length - 1 - rank) * LABEL_HEIGHT,
      );
      return svg("text", { class: "driver", x: x(now) + 4, y: above }, shortName(driver));
    });
    fill(this.element, ...scale, ...lines, ...names);
  }
}
