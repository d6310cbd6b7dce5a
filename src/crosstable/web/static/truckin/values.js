// What the server says of a game of Truckin', and how its figures are written.

/**
 * @typedef {{number: number, sign: string, kind: string, goods?: string, roughness?: number}} Site
 * @typedef {{max_dist: number, fuel_per_stop: number, tank: number, max_weight: number, max_volume: number}} Model
 * @typedef {{plural: string, kinds: string[], price: number, fragility: number | null, lifetime: number[] | null}} Goods
 * @typedef {{rules: string, settings: Record<string, any>, time_unit: string, columns: number,
 *   stops: Record<string, Site>, goods: Record<string, Goods>, truck_types: Record<string, Model>}} RoadGame
 * @typedef {{seat: number, driver: string, status: string, truck_type: string, cash: number, fuel: number,
 *   weight: number, volume: number, max_move: number, stop: number, place: number, towed_at?: number,
 *   cargo: string[]}} Truck
 * @typedef {{label: string, request: Record<string, any>, stops?: number[], most?: number, cents?: number}} Choice
 * @typedef {{turn: number, label: string, request: Record<string, any>, text: string, goal: number | null,
 *   alices: string | null, warning: string | null, deals: {goods: string, text: string}[]}} Advice
 * @typedef {{game: {phase: string, clock: number, time_left: number, time_unit: string}, trucks: Record<string, Truck>,
 *   stops: Record<string, {quantity: number, ratio: number, cents?: number}>,
 *   lots: Record<string, {goods: string, quantity: number, status: string, lifetime?: number, fragility?: number}>,
 *   bandits: Record<string, {stop: number, place: number}>, choices: Record<string, Choice>,
 *   seats?: {name: string, kind: string, present: boolean}[], turn: number, to_move?: number | null,
 *   paused?: boolean, verdict?: string | null, outcome?: {places: number[]} | null,
 *   seconds_left?: number | null}} RoadView
 * @typedef {{n: number, type: string, text: string, routine?: boolean} & Record<string, any>} RoadEvent
 */

/** Applies a JSON merge patch, and leaves the view that it is given as it was. @type {(view: any, patch: any) => any} */
export function patched(view, patch) {
  const merged = new Map(Object.entries(view ?? {}));
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) merged.delete(name);
    else
      merged.set(
        name,
        typeof value === "object" && !Array.isArray(value) ? patched(merged.get(name), value) : value,
      );
  }
  return Object.fromEntries(merged);
}

/** A replay's frame has only what changed. @param {{changes: object}[]} frames */
export function viewsOf(frames) {
  /** @type {RoadView[]} */
  const views = [];
  for (const { changes } of frames) views.push(patched(views[views.length - 1], changes));
  return views;
}

/** @param {RoadView} view */
export const trucksOf = (view) => Object.values(view.trucks).sort((a, b) => a.seat - b.seat);

/** @param {number} amount */
export const dollars = (amount) => `${amount < 0 ? "−" : ""}$${Math.abs(amount).toLocaleString("en-US")}`;

/** @param {number} number @param {string} noun */
export const counted = (number, noun) =>
  `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {RoadView} view */
export const timeLeft = ({ game }) => `${counted(game.time_left, game.time_unit)} left`;

/** @type {Record<string, string>} */
const KIND_NAMES = {
  Commodity: "anything",
  LuxuryGoods: "luxuries",
  OfficeSupplies: "office goods",
  SportingGoods: "sports gear",
  Vegetable: "vegetables",
};

/** @param {string} kind */
export const kindName = (kind) => KIND_NAMES[kind] ?? kind.toLowerCase();

const compact = new Intl.NumberFormat("en-US", {
  notation: "compact",
  style: "currency",
  currency: "USD",
  maximumSignificantDigits: 3,
});

/** @param {number} amount */
export const roughDollars = (amount) => compact.format(amount);

const graphemes = new Intl.Segmenter();

/** Six letters at most. A number at the end is kept, since it is often all that tells two names apart. @param {string} name */
export function shortName(name) {
  const number = /\d{1,3}(?=\)?$)/.exec(name)?.[0] ?? "";
  const letters = Array.from(graphemes.segment(name), (each) => each.segment);
  return letters.length > 6 ? letters.slice(0, 6 - number.length).join("") + number : name;
}

/** @param {number} seat */
export const colourOf = (seat) => `colour-${seat % 8}`;

/** @type {Record<string, string>} */
const ICONS = {
  Apple: "🍎",
  ArtSupplies: "🎨",
  BaseBall: "⚾",
  Bicycle: "🚲",
  Book: "📚",
  Carrot: "🥕",
  Diamond: "💎",
  Dishes: "🍽️",
  Egg: "🥚",
  Gasoline: "⛽",
  Gold: "🥇",
  Grape: "🍇",
  Hammer: "🔨",
  Pants: "👖",
  Refrigerator: "🧊",
  Saw: "🔧",
  Shirt: "👕",
  StereoSystem: "📻",
  Strawberry: "🍓",
  Television: "📺",
  Tomato: "🍅",
  Xerox1100: "🖥️",
  Appliances: "🔌",
  Clothing: "👗",
  Commodity: "📦",
  Fruit: "🍒",
  Groceries: "🛒",
  Hardware: "🧰",
  LuxuryGoods: "👑",
  OfficeSupplies: "📎",
  SportingGoods: "🏀",
  Vegetable: "🥦",
  union_hall: "🏛️",
  alices: "🥧",
  dump: "🗑️",
  rough_road: "🚧",
  weigh_station: "⚖️",
};

/** @param {string} goodsOrKind */
export const iconOf = (goodsOrKind) => ICONS[goodsOrKind];
