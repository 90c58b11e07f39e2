// The state of the page, and its one line to the service. The user's commands, the ticks and the
// frames take turns on that line, so they happen in the order in which they were asked for.
import { Offline, fetchFrame, run } from "./api.js";
import { Camera } from "./camera.js";
import { messageOf, notify } from "./dom.js";
import { Ground, groundLattice } from "./ground.js";
import { History } from "./history.js";
import { latticeOf } from "./overlay.js";
import { Settings } from "./settings.js";
import { Traffic } from "./traffic.js";
import { World } from "./world.js";

/** @import { Command } from "./api.js" */
/** @import { Point } from "./camera.js" */
/** @typedef {{name: string, about: string, profiles?: string[]}} Title */

const TICK_MILLISECONDS = 50; // The default `dt` of a step.
// While paused it still looks now and then, since other clients may be sending commands.
const IDLE_MILLISECONDS = 250;
const RETRY_MILLISECONDS = 1000;

/** @type {Title} */
const UNTITLED = {
  name: "The service's world",
  about: "Spawn units, select them, and right-click to send them.",
};

export class App {
  settings = new Settings();
  camera = new Camera();
  history = new History();
  /** @type {World | null} */
  world = null;
  title = UNTITLED;
  running = false;
  /** A world that another client made must not move just because it is seen. An order starts it. */
  watching = false;
  offline = false;
  /** Where the arrows lead. @type {Point | null} */
  goal = null;
  goalTime = 0;
  /** @type {number | null} */
  selectedBuilding = null;
  /** Rises with whatever may change what is shown. */
  version = 0;
  /** Fills a service that has no world. */
  onEmpty = async () => {};

  #line = Promise.resolve();
  #waiting = 0;
  #due = 0;
  #tickedAt = 0;
  #pace = TICK_MILLISECONDS;
  #lastGoal = "";

  constructor() {
    this.settings.nameProfiles();
  }

  /**
   * Runs `task` in its turn, and shows its result or its error.
   * @param {() => Promise<unknown>} task
   */
  act(task) {
    return this.#enqueue(async () => {
      await task().catch((error) => this.#report(error));
      // Of a burst, such as a brush stroke, only the last needs a frame.
      if (this.#waiting === 1) await this.refresh();
    });
  }

  /** Lets a tick pass or looks for changes, if it is time to. */
  advance() {
    if (this.#waiting > 0 || document.hidden) return;
    const now = performance.now();
    if (now < this.#due) {
      if (!this.offline && this.#lacksGround()) this.#enqueue(() => this.refresh());
    } else if (this.running && !this.offline) {
      this.#due = Math.max(this.#due, now - TICK_MILLISECONDS) + TICK_MILLISECONDS;
      this.#enqueue(() => this.refresh({ op: "step", ticks: this.settings.speed.value }));
    } else {
      this.#due = now + (this.offline ? RETRY_MILLISECONDS : IDLE_MILLISECONDS);
      this.#enqueue(() => this.refresh());
    }
  }

  /** @param {boolean} running */
  setRunning(running) {
    this.running = running;
    this.watching = false;
    this.#due = 0;
    ++this.version;
  }

  step() {
    this.setRunning(false);
    this.act(() => run({ op: "step" }));
  }

  /** For a task that has just replaced the world. @param {Title} title */
  async adopt(title) {
    await this.refresh();
    this.title = title;
    this.settings.nameProfiles(title.profiles);
    this.setRunning(true);
  }

  /** @param {Point} goal */
  aim(goal) {
    this.goal = goal;
    this.goalTime = performance.now();
  }

  /** Only within a task. @param {Command} [command] To run first, unless the world was replaced. */
  async refresh(command) {
    const { world, settings } = this;
    const ground =
      world &&
      (this.#lacksGround()
        ? new Ground(groundLattice(this.camera), settings.profile)
        : world.ground);
    const traffic = world && settings.overlays.traffic ? latticeOf(this.camera) : undefined;
    const frame = await fetchFrame({
      command,
      profile: ground?.profile,
      world: world?.frame.world,
      roster: world?.units.roster,
      ground: ground?.lattice,
      revision: ground?.revision,
      traffic,
    });
    this.offline = false;
    if (frame.world === undefined) return this.onEmpty();
    if (!world || frame.world !== world.frame.world) {
      this.#enter(new World(frame));
      await this.refresh();
      return;
    }
    ground?.update(frame);
    world.ground = ground;
    world.traffic = traffic && frame.prices ? new Traffic(traffic, frame.prices) : null;
    if (frame.goal && frame.goal.join() !== this.#lastGoal) this.goal = world.toCells(frame.goal);
    this.#lastGoal = frame.goal?.join() ?? "";
    const now = performance.now();
    if (command) {
      const gap = Math.min(now - this.#tickedAt, IDLE_MILLISECONDS);
      this.#pace += (gap - this.#pace) / 4;
      this.#tickedAt = now;
    }
    // A little longer than ticks take to come, so that a late one does not make the units halt.
    await world.update(frame, now + 1.3 * (command ? this.#pace : TICK_MILLISECONDS));
  }

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    ++this.#waiting;
    this.#line = this.#line.then(async () => {
      await job().catch((error) => this.#report(error));
      --this.#waiting;
      ++this.version;
      // A tick that is late should not also wait for the next picture.
      if (this.running && performance.now() >= this.#due) this.advance();
    });
    return this.#line;
  }

  /** @param {World} world */
  #enter(world) {
    Object.assign(this, {
      world,
      title: UNTITLED,
      history: new History(),
      goal: null,
      selectedBuilding: null,
    });
    this.#lastGoal = "";
    this.settings.nameProfiles();
    this.settings.overlaySize.choose(0);
    this.camera.fit(world.frame.columns, world.frame.rows);
    this.running = false;
    this.watching = true;
  }

  #lacksGround() {
    const ground = this.world?.ground;
    if (!ground) return this.world !== null;
    return (
      ground.profile !== this.settings.profile ||
      JSON.stringify(ground.lattice) !== JSON.stringify(groundLattice(this.camera))
    );
  }

  /** @param {unknown} error */
  #report(error) {
    if (error instanceof Offline) {
      this.offline = true;
      this.running = false;
    } else {
      notify(messageOf(error), "error");
    }
  }
}
