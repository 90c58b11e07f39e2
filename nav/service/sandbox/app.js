// The state of the page, and its one line to the service. The user's commands, the ticks and the
// frames take turns on that line, so they happen in the order in which they were asked for.
import { Offline, call, fetchFrame } from "./api.js";
import { Camera } from "./camera.js";
import { Clock } from "./clock.js";
import { ask, download, dropWarnings, messageOf, notify } from "./dom.js";
import { Fog } from "./fog.js";
import { Ground, groundLattice } from "./ground.js";
import { History } from "./history.js";
import { Keeper } from "./keeper.js";
import { latticeOf } from "./overlay.js";
import { Settings } from "./settings.js";
import { Traffic } from "./traffic.js";
import { World } from "./world.js";

/** @import { Command, Frame, Notes } from "./api.js" */
/** @import { Point } from "./camera.js" */
/** @typedef {{name: string, about: string, profiles?: string[], fog?: boolean, builtIn?: boolean}} Title */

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
  clock = new Clock();
  keeper = new Keeper(this);
  /** Differs for each run of the service. */
  service = 0;
  /** @type {World | null} */
  world = null;
  title = UNTITLED;
  /** A world that another client made must not move just because it is seen. An order starts it. */
  watching = false;
  offline = false;
  goalTime = 0;
  /** @type {number | null} */
  selectedBuilding = null;
  /** Rises with whatever may change what is shown. */
  version = 0;
  /** Fills a service that has no world. */
  onEmpty = async () => {};
  /** Ends the drag that is under way, as if the button were let go. */
  endDrag = () => {};

  #line = Promise.resolve();
  #waiting = 0;
  #due = 0;
  #tickedAt = 0;
  #pace = TICK_MILLISECONDS;
  #replacing = false;
  /** Those that the service does not have yet. @type {Notes} */
  #notes = {};
  /** For each profile: where its arrows lead, and the last goal that the service gave. @type {Map<number, {at: Point, heard?: string}>} */
  #goals = new Map();

  constructor() {
    this.settings.nameProfiles();
  }

  /** Where the arrows of the profile on show lead. */
  get goal() {
    return this.#goals.get(this.settings.profile)?.at ?? null;
  }

  /** Whether any client has changed the world since it was made, other than by orders and time. */
  get edited() {
    const frame = this.world?.frame;
    return frame !== undefined && frame.edits > (frame.notes.made ?? 0);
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
    if (!this.offline && this.keeper.due) {
      this.#enqueue(() => this.keeper.take());
    } else if (now < this.#due) {
      if (!this.offline && this.#lacksGround()) this.#enqueue(() => this.refresh());
    } else if (this.clock.running && !this.offline) {
      this.#due = Math.max(this.#due, now - TICK_MILLISECONDS) + TICK_MILLISECONDS;
      this.#enqueue(() => this.refresh({ op: "step", ticks: this.settings.speed.value }));
    } else {
      this.#due = now + (this.offline ? RETRY_MILLISECONDS : IDLE_MILLISECONDS);
      this.#enqueue(() => this.refresh());
    }
  }

  /** @param {boolean} running */
  setRunning(running) {
    this.clock.running = running;
    this.note({ driver: running ? this.clock.tab : 0 });
    this.watching = false;
    this.#due = 0;
    ++this.version;
  }

  togglePause() {
    this.setRunning(this.clock.state === "paused" || this.clock.state === "program");
  }

  step() {
    this.setRunning(false);
    this.act(() => this.refresh({ op: "step", ticks: 1 }));
  }

  /** @param {"undo" | "redo"} way */
  retrace(way) {
    this.endDrag();
    this.act(() => this.history[way]());
  }

  /** Only within a task. */
  async save() {
    await this.refresh();
    download(await (await call("v1/save")).blob(), "world.flownav");
    this.note({ saved: this.world?.frame.edits });
  }

  /** They go with the next frame. @param {Notes} notes */
  note(notes) {
    Object.assign(this.#notes, notes);
  }

  /**
   * Runs a task that replaces the world, after asking if that would lose edits.
   * @param {string} successor Its name, for the question.
   * @param {() => Promise<void>} task
   */
  async replace(successor, task) {
    this.endDrag();
    const run = async () => {
      this.#replacing = true;
      await task().finally(() => (this.#replacing = false));
    };
    let question = "";
    await this.act(async () => {
      await this.refresh().catch((error) => this.#report(error));
      const frame = this.world?.frame;
      if (!this.edited || frame?.edits === frame?.notes.saved) return run();
      question = `“${this.title.name}” has been edited. Replace it with ${successor}?`;
    });
    // The line must not wait for the user.
    const answer = question && (await ask(question));
    if (answer) await this.act(() => (answer === "save" ? this.save().then(run) : run()));
  }

  /** For a task that has just replaced the world. @param {Title} title @param {Notes} notes */
  async adopt(title, notes = {}) {
    await this.refresh();
    this.#entitle(title);
    this.note({ title, made: this.world?.frame.edits, ...notes });
    this.setRunning(true);
    await this.refresh();
  }

  /** @param {Point} at */
  aim(at) {
    const { profile } = this.settings;
    this.#goals.set(profile, { ...this.#goals.get(profile), at });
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
    const team = settings.fogTeam;
    const fog = world && team !== null ? { ...latticeOf(this.camera), team } : undefined;
    const notes = this.#notes;
    this.#notes = {};
    const frame = await fetchFrame({
      command,
      notes,
      profile: ground?.profile,
      world: world?.frame.world,
      roster: world?.units.roster,
      ground: ground?.lattice,
      revision: ground?.revision,
      traffic,
      fog,
    });
    this.offline = false;
    if (frame.service !== this.service || frame.world !== world?.frame.world) {
      await this.#enter(frame);
      await this.refresh();
      return;
    }
    if (!world) {
      if (this.keeper.offers.length === 0 && !this.#replacing) await this.onEmpty();
      return;
    }
    Object.assign(frame.notes, this.#notes);
    this.clock.update(frame, world.frame.tick + Number(command?.ticks ?? 0));
    if (frame.notes.title && this.title === UNTITLED) this.#entitle(frame.notes.title);
    ground?.update(frame);
    world.ground = ground;
    world.traffic = traffic && frame.prices ? new Traffic(traffic, frame.prices) : null;
    world.fog = fog ? new Fog(fog, frame) : null;
    const heard = frame.goal?.join();
    if (ground && frame.goal && heard !== this.#goals.get(ground.profile)?.heard)
      this.#goals.set(ground.profile, { at: world.toCells(frame.goal), heard });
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
      if (this.clock.running && performance.now() >= this.#due) this.advance();
    });
    return this.#line;
  }

  /** @param {Frame} frame The first of another world, or of none. */
  async #enter(frame) {
    await this.keeper.leave(frame, this.#replacing);
    Object.assign(this, {
      service: frame.service,
      world: frame.world === undefined ? null : new World(frame),
      history: new History(),
      clock: new Clock(),
      selectedBuilding: null,
      watching: true,
    });
    this.#notes = {};
    this.#goals.clear();
    dropWarnings();
    this.#entitle(UNTITLED);
    this.settings.overlaySize.choose(0);
    if (this.world) this.camera.fit(frame.columns, frame.rows);
  }

  /** @param {Title} title */
  #entitle(title) {
    this.title = title;
    this.settings.nameProfiles(title.profiles);
    this.settings.showFog(title.fog ?? false);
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
      this.clock.running = false;
    } else {
      notify(messageOf(error), "error");
    }
  }
}
