// What the user has chosen. The controls themselves hold it.
import { BUILDING_KINDS } from "./buildings.js";
import { Choice, find } from "./dom.js";
import { SIZES } from "./units.js";

/** @typedef {"select" | "units" | "building" | "wall" | "mud" | "road" | "erase" | "pan"} ToolName */

const PROFILES = 256;
const TEAMS = 256;

/** @param {number[]} values @returns {[string, number][]} */
const numbered = (values, before = "", after = "") =>
  values.map((value) => [`${before}${value}${after}`, value]);

/** @param {string} id */
const isOn = (id) => find(id, HTMLInputElement).checked;

export class Settings {
  speed = new Choice("speed", numbered([1, 2, 4], "", "×"));
  brush = new Choice("brush", numbered([1, 3, 7, 15]), 1);
  unitSize = new Choice(
    "unit-size",
    SIZES.map((size) => [size.name, size]),
  );
  unitCount = new Choice("unit-count", numbered([1, 10, 100, 1000], "×"), 1);
  buildingKind = new Choice("building-kind", BUILDING_KINDS);
  overlaySize = new Choice(
    "overlay-size",
    SIZES.map((size) => [size.mark, size]),
  );
  colorByState = new Choice("unit-color", [
    ["Team", false],
    ["State", true],
  ]);
  toolInputs = [...find("tools", HTMLElement).querySelectorAll("input")];
  #profile = find("profile", HTMLSelectElement);
  #team = find("fog-team", HTMLSelectElement);

  get tool() {
    return /** @type {ToolName} */ (this.toolInputs.find((input) => input.checked)?.value);
  }

  get profile() {
    return Number(this.#profile.value);
  }

  /** The team whose fog is on show, or null. */
  get fogTeam() {
    return isOn("show-fog") ? Number(this.#team.value) : null;
  }

  /** Goes back to team 0. @param {boolean} shown */
  showFog(shown) {
    find("show-fog", HTMLInputElement).checked = shown;
    this.#team.replaceChildren(...Array.from({ length: TEAMS }, (_, i) => new Option(`${i}`)));
  }

  get overlays() {
    return {
      arrows: isOn("show-arrows"),
      costs: isOn("show-costs"),
      regions: isOn("show-regions"),
      traffic: isOn("show-traffic"),
      work: isOn("show-work"),
    };
  }

  /** The keys that they add to a `move`. */
  get marching() {
    const shape = find("formation", HTMLSelectElement).value;
    return {
      ...(isOn("match-speed") && { match_speed: true }),
      ...(shape && { formation: { shape } }),
    };
  }

  /** Goes back to profile 0. @param {string[]} names Of the first few. */
  nameProfiles(names = ["Default"]) {
    const label = (/** @type {number} */ i) => (names[i] ? `${i}: ${names[i]}` : `${i}`);
    this.#profile.replaceChildren(
      ...Array.from({ length: PROFILES }, (_, i) => new Option(label(i), `${i}`)),
    );
  }
}
