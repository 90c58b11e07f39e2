// The colours of the map. The legends in style.css repeat some of them.

/** @typedef {[red: number, green: number, blue: number]} Rgb */

export const VOID = "#0e1016";
export const FLOOR = "#38504f";
/** @type {Rgb} */
export const WALL = [19, 22, 31];
/** @type {Rgb} */
export const WATER = [34, 84, 150];
/** @type {Rgb} */
export const FOG = [6, 7, 12];
export const WALL_EDGE = "#c5d6f066";
/** @type {Rgb} */
export const MUD = [104, 66, 36];
/** @type {Rgb} */
export const ROAD = [236, 226, 196];
/** @type {Rgb} */
export const NO_ROUTE = [52, 56, 68];
export const ACCENT = "#ffb03b";
export const LINK = "#d68cff";
export const SOLVED = "#5be1ff";
export const REPAIRED = "#ff6ad5";
export const SELECTED = "#ffffff";
/** @type {Rgb} */
export const PLUG = [255, 0, 170];
/** In the order of STATES in units.js. */
export const STATE_COLORS = ["#b4bccf", "#ffe066", "#5cffa0", "#9d4dff", "#ff4d4d"];
export const TEAMS = ["#ffb03b", "#7fe3ff", "#ff8fd0", "#c2f970", "#c3a6ff", "#ff8a66"];

/** @type {Rgb[]} */
export const REGIONS = [
  [62, 143, 124],
  [125, 95, 178],
  [184, 121, 62],
  [64, 122, 190],
  [178, 84, 116],
  [128, 150, 62],
  [60, 156, 176],
  [176, 92, 70],
  [100, 108, 196],
  [164, 146, 84],
];

/** @param {Rgb[]} stops @returns {(share: number) => Rgb} */
function ramp(stops) {
  return (share) => {
    const place = Math.min(Math.max(share, 0), 1) * (stops.length - 1);
    const stop = Math.min(Math.floor(place), stops.length - 2);
    const [from, to, part] = [stops[stop], stops[stop + 1], place - stop];
    const mix = (/** @type {number} */ i) => from[i] + (to[i] - from[i]) * part;
    return [mix(0), mix(1), mix(2)];
  };
}

/** From the goal at 0 to the farthest ground at 1. It darkens all the way, for any colour vision. */
export const distanceColor = ramp([
  [143, 179, 90],
  [62, 156, 112],
  [35, 135, 127],
  [39, 96, 142],
  [56, 68, 134],
  [64, 48, 110],
]);

/** From the least delay in traffic at 0 to the most at 1. */
export const delayColor = ramp([
  [255, 244, 214],
  [255, 128, 64],
  [196, 24, 40],
]);

const cheapColor = ramp([
  [244, 233, 196],
  [110, 200, 255],
]);
const dearColor = ramp([
  [244, 233, 196],
  [255, 157, 60],
  [214, 40, 75],
]);

/** @param {number} cost */
export function costColor(cost) {
  return cost < 1 ? cheapColor(-Math.log2(cost)) : dearColor(Math.log2(cost) / 4);
}
