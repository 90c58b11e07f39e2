// Generated from flownav_c.h by nav/bindings/generate/generate.py. Do not edit.
import type { Bytes, Numbers, Paint, Points, Samples } from "../values.js";

export type Result = "ok" | "invalidArgument" | "invalidHandle" | "notFound" | "outOfRange" | "limitExceeded" | "failedPrecondition" | "permissionDenied" | "dataLoss" | "unsupported" | "bufferTooSmall" | "outOfMemory" | "internal";

export type ShapeType = "rectangle" | "circle" | "capsule" | "ellipse" | "polygon" | "polyline" | "point" | "compound";

export type MapFormat = "movingAi" | "tiled" | "ldtk" | "csv" | "png";

export type MapOrientation = "orthogonal" | "isometric" | "staggered" | "hexagonal" | "oblique";

export type MapLayerKind = "tiles" | "objects" | "intGrid" | "group" | "image";

export type MapNameKind = "layer" | "class" | "value" | "property" | "shapes";

export type EditType = "rect" | "line" | "shape" | "flood" | "tiles" | "copy";

export type GoalType = "at" | "within" | "rimOf" | "awayFrom";

export type Metric = "anyAngle" | "octile";

export type SampleState = "moving" | "arrived" | "unreachable" | "blocked" | "outside";

export type RayPurpose = "sight" | "bullets" | "movement";

export type AgentState = "idle" | "moving" | "arrived" | "unreachable" | "stuck";

export type Line = "none" | "sight" | "bullets";

export type Formation = "none" | "box" | "line" | "column" | "wedge" | "kept";

export type AgentEventType = "arrived" | "unreachable" | "stuck" | "targetLost" | "linkEntered" | "linkLeft";

export type Visibility = "unseen" | "explored" | "visible";

export type EvictedChunks = "blocked" | "open" | "kept";

export type ExportForm = "boxes" | "outlines";

export type ColliderType = "box" | "sphere" | "capsule" | "hull" | "mesh" | "heightfield" | "compound";

/** World units. */
export type Vec2 = {
  x: number;
  y: number;
};

/** World units. */
export type Vec2Init = {
  x: number;
  y: number;
} | readonly [x: number, y: number];

export type Box = {
  low: Vec2;
  high: Vec2;
};

export type BoxInit = {
  low: Vec2Init;
  high: Vec2Init;
} | readonly [low: Vec2Init, high: Vec2Init];

/** Columns and rows. */
export type Cell = {
  x: number;
  y: number;
};

/** Columns and rows. */
export type CellInit = {
  x: number;
  y: number;
} | readonly [x: number, y: number];

export type Rect = {
  x: number;
  y: number;
  columns: number;
  rows: number;
};

export type RectInit = {
  x: number;
  y: number;
  columns: number;
  rows: number;
} | readonly [x: number, y: number, columns: number, rows: number];

/**
 * Two things interact only when each one's membership shares a bit with the other's filter. The
 * default is {FLOWNAV_GROUP_DEFAULT, FLOWNAV_ALL_GROUPS}.
 */
export type Groups = {
  membership: number;
  filter: number;
};

/**
 * Two things interact only when each one's membership shares a bit with the other's filter. The
 * default is {FLOWNAV_GROUP_DEFAULT, FLOWNAV_ALL_GROUPS}.
 */
export type GroupsInit = {
  membership?: number;
  filter?: number;
};

export type Shape = {
  type: "rectangle";
  width: number;
  height: number;
} | {
  type: "circle";
  radius: number;
} | {
  type: "capsule";
  radius: number;
  length: number;
} | {
  type: "ellipse";
  width: number;
  height: number;
} | {
  type: "polygon";
  points: Float32Array;
} | {
  type: "polyline";
  closed: boolean;
  points: Float32Array;
} | {
  type: "point";
} | {
  type: "compound";
  parts: ShapePart[];
};

export type ShapeInit = {
  type: "rectangle";
  width?: number;
  height?: number;
} | {
  type: "circle";
  radius?: number;
} | {
  type: "capsule";
  radius?: number;
  length?: number;
} | {
  type: "ellipse";
  width?: number;
  height?: number;
} | {
  type: "polygon";
  points?: Points<Vec2Init>;
} | {
  type: "polyline";
  closed?: boolean;
  points?: Points<Vec2Init>;
} | {
  type: "point";
} | {
  type: "compound";
  parts?: Iterable<ShapePartInit>;
};

/** A shape that is turned about its own origin, and then moved. */
export type ShapePart = {
  shape: Shape;
  offset: Vec2;
  /** Radians. A positive one turns +x toward +y. */
  rotation: number;
};

/** A shape that is turned about its own origin, and then moved. */
export type ShapePartInit = {
  shape?: ShapeInit;
  offset?: Vec2Init;
  /** Radians. A positive one turns +x toward +y. */
  rotation?: number;
};

export type WorldOptions = {
  /** World units. */
  width?: number;
  /** World units. */
  height?: number;
  /** Defaults to 1. */
  cellSize?: number;
  origin?: Vec2Init;
  /** Defaults to 256 MiB. */
  fieldCacheBytes?: number;
};

export type Grid = {
  columns: number;
  rows: number;
  cellSize: number;
  origin: Vec2;
};

export type GridInit = {
  columns?: number;
  rows?: number;
  cellSize?: number;
  origin?: Vec2Init;
};

/** The seconds that the last step took, by phase. Never feed them to a simulation. */
export type TickTimes = {
  orders: number;
  routes: number;
  aims: number;
  steering: number;
  contact: number;
  arrival: number;
  sensors: number;
  total: number;
  /** A part of `routes`. */
  traffic: number;
  /** A part of `total`. */
  vision: number;
};

/** What a layer, a tile or object class, or an IntGrid value does to a profile. */
export type MapRule = {
  name?: string;
  profile?: number;
  blocked?: boolean;
  /** Ignored if `blocked` is set. */
  cost?: number;
};

export type MapName = {
  name?: string;
  profile?: number;
};

/** A file that is held in memory. */
export type File = {
  /** Its path, such as "maps/keep.tmx" or "tilesets/walls.tsx". */
  name?: string;
  bytes?: Bytes;
};

export type MapOptions = {
  /** 0 gives one cell to a tile, or finer cells where those would close a way. */
  cellSize?: number;
  depth?: number | null;
  /** One level or world of an LDtk project. May be null. */
  level?: string;
  /** No file outside this folder is read. May be null. */
  root?: string;
  /** They add to the usual conventions, which hold for profile 0 and for each that has a rule. */
  rules?: Iterable<MapRule>;
  /** What stops neither sight nor bullets, besides water, pits and `blocks_sight = false`. */
  seeThrough?: Iterable<MapName>;
  /** The profiles on which only the rules count. */
  withoutConventions?: Numbers;
  /**
   * With any of these, the map and the files that it names are taken from them, and not from
   * disk. A name with no folder stands for that file in any folder.
   */
  files?: Iterable<File>;
  /** Keep each cell's class, for flownav_world_tile_classes. */
  tileClasses?: boolean;
};

/**
 * Its `tiles` and `objects`, like those below, count what is placed in the levels that were
 * loaded.
 */
export type MapLayer = {
  tiles: number;
  objects: number;
  name: string;
  /** The groups round it, such as "Town/Roofs". */
  group: string;
  className: string;
  /** A FLOWNAV_LAYER_ constant. */
  kind: MapLayerKind;
};

/** A class of tiles or objects. */
export type MapClass = {
  tiles: number;
  objects: number;
  name: string;
};

/** An IntGrid value, a tile id of a CSV grid, or a grey of a PNG. */
export type MapValue = {
  value: number;
  tiles: number;
  layer: string;
  name: string;
  group: string;
};

/** A level of an LDtk project. */
export type MapLevel = {
  name: string;
  /** Empty unless the project has several. */
  world: string;
  /** In its world's layout. */
  bounds: Box;
  depth: number;
  loaded: boolean;
};

/** A rule or a convention, and how much it applied to. */
export type MapMatch = {
  tiles: number;
  objects: number;
  name: string;
  profile: number;
  convention: boolean;
  cost: number | null;
};

/**
 * What became of all the tiles and objects that have one name, whichever rule or convention did
 * it.
 */
export type MapOutcome = {
  count: number;
  blocked: number;
  costly: number;
  seeThrough: number;
  name: string;
  profile: number;
  /** A FLOWNAV_NAME_ constant. */
  kind: MapNameKind;
  cost: number | null;
};

/** Between the world of an isometric map and the pixels of its picture. */
export type Projection = {
  /** Of a tile's diamond on screen. */
  tileWidth: number;
  /** Of a tile's diamond on screen. */
  tileHeight: number;
  /** Where the top corner of the first tile is on screen. */
  origin: Vec2;
};

/** Between the world of an isometric map and the pixels of its picture. */
export type ProjectionInit = {
  /** Of a tile's diamond on screen. */
  tileWidth?: number;
  /** Of a tile's diamond on screen. */
  tileHeight?: number;
  /** Where the top corner of the first tile is on screen. */
  origin?: Vec2Init;
};

/** What a map file holds, and what its rules made of that. */
export type MapInfo = {
  /** A FLOWNAV_FORMAT_ constant. */
  format: MapFormat;
  /** A FLOWNAV_ORIENTATION_ constant. */
  orientation: MapOrientation;
  infinite: boolean;
  /** Its extent in its own tiles, which need not be the world's cells. */
  tiles: Rect;
  /** Pixels. */
  tileSize: Vec2;
  projection: Projection | null;
  /** In drawing order, each group before its members. */
  layers: MapLayer[];
  classes: MapClass[];
  values: MapValue[];
  levels: MapLevel[];
  matches: MapMatch[];
  seeThrough: MapMatch[];
  outcomes: MapOutcome[];
};

/**
 * For each cell, the class or value of the topmost tile there that has one. These two arrays
 * are what flownav_tile_layer_write takes.
 */
export type TileClasses = {
  /** The first is empty, and stands for no class. */
  names: string[];
  /** Indices into `names`, row by row. */
  cells: Uint32Array;
};

/**
 * What was read from a JSON scene of entities, or written as one. It belongs to the world, and
 * lasts until the next of these two calls on it.
 */
export type SceneReport = {
  /** The scene that was written, or empty. */
  text: string;
  /** One to a line, about what was skipped. */
  warnings: string;
  /** Those that were added. */
  obstacles: Float64Array;
};

export type TilePaint = {
  id?: number;
  paint?: Paint;
};

export type Edit = {
  type: "rect";
  paint?: Paint;
  rect?: RectInit;
} | {
  type: "line";
  paint?: Paint;
  from?: CellInit;
  to?: CellInit;
} | {
  type: "shape";
  paint?: Paint;
  shape?: ShapeInit;
  position?: Vec2Init;
  rotation?: number;
} | {
  type: "flood";
  paint?: Paint;
  from?: CellInit;
} | {
  type: "tiles";
  paint?: Paint;
  rect?: RectInit;
  ids?: Numbers;
  table?: Iterable<TilePaint>;
} | {
  type: "copy";
  /** The profile to copy. */
  source?: number;
  /** Defaults to 1. With 0, only the ground beneath obstacles is copied. */
  footprints?: boolean;
};

/** Makes a profile show another, live, without the obstacles that are in any of some groups. */
export type View = {
  /** 0 for a plain profile. */
  active: boolean;
  base: number;
  without: number;
};

/** Makes a profile show another, live, without the obstacles that are in any of some groups. */
export type ViewInit = {
  /** 0 for a plain profile. */
  active?: boolean;
  base?: number;
  without?: number;
};

export type Property = {
  name: string;
  value: string;
};

export type PropertyInit = {
  name?: string;
  value?: string;
};

/** An obstacle is solid unless it has a `terrain_cost` or is a `deck`. */
export type Obstacle = {
  /** Radians about `position`. */
  rotation: number;
  position: Vec2;
  /** From `position` to the shape's origin. It turns with the obstacle. */
  offset: Vec2;
  shape: Shape;
  /** 0 for none. */
  terrainCost: number;
  /** It opens the ground beneath it, as a bridge does. */
  deck: boolean;
  /** Defaults to 1. */
  blocksSight: boolean;
  /** Defaults to 1. */
  blocksBullets: boolean;
  /** The default groups. */
  groups: Groups;
  /** The game's own value, such as its entity. */
  user: bigint;
  /** These three may be null. The scene is for flownav_world_remove_scene. */
  scene: string;
  name: string;
  className: string;
  /** The profiles that it marks. With none, it marks profile 0. */
  profiles: Uint8Array;
  properties: Property[];
  /** Defaults to 1. An inactive obstacle keeps its id and has no effect. */
  active: boolean;
  breachCost: number | null;
};

/** An obstacle is solid unless it has a `terrain_cost` or is a `deck`. */
export type ObstacleInit = {
  /** Radians about `position`. */
  rotation?: number;
  position?: Vec2Init;
  /** From `position` to the shape's origin. It turns with the obstacle. */
  offset?: Vec2Init;
  shape?: ShapeInit;
  /** 0 for none. */
  terrainCost?: number;
  /** It opens the ground beneath it, as a bridge does. */
  deck?: boolean;
  /** Defaults to 1. */
  blocksSight?: boolean;
  /** Defaults to 1. */
  blocksBullets?: boolean;
  /** The default groups. */
  groups?: GroupsInit;
  /** The game's own value, such as its entity. */
  user?: bigint | number;
  /** These three may be null. The scene is for flownav_world_remove_scene. */
  scene?: string;
  name?: string;
  className?: string;
  /** The profiles that it marks. With none, it marks profile 0. */
  profiles?: Numbers;
  properties?: Iterable<PropertyInit>;
  /** Defaults to 1. An inactive obstacle keeps its id and has no effect. */
  active?: boolean;
  breachCost?: number | null;
};

export type ObstacleSummary = {
  id: number;
  user: bigint;
  bounds: Box;
  groups: Groups;
  solid: boolean;
  deck: boolean;
  blocksSight: boolean;
  blocksBullets: boolean;
};

export type Goal = {
  type: "at";
  position: Vec2;
  /** World units that are added to each route that ends here. */
  startCost: number;
} | {
  type: "within";
  position: Vec2;
  /** World units that are added to each route that ends here. */
  startCost: number;
  shape: Shape;
} | {
  type: "rimOf";
  /** World units that are added to each route that ends here. */
  startCost: number;
  obstacle: number;
} | {
  type: "awayFrom";
  position: Vec2;
  distance: number;
  /** World units that are added to each route that ends here. */
  startCost: number;
};

export type GoalInit = {
  type: "at";
  position?: Vec2Init;
  /** World units that are added to each route that ends here. */
  startCost?: number;
} | {
  type: "within";
  position?: Vec2Init;
  /** World units that are added to each route that ends here. */
  startCost?: number;
  shape?: ShapeInit;
} | {
  type: "rimOf";
  /** World units that are added to each route that ends here. */
  startCost?: number;
  obstacle?: number;
} | {
  type: "awayFrom";
  position?: Vec2Init;
  distance?: number;
  /** World units that are added to each route that ends here. */
  startCost?: number;
} | Vec2Init;

/**
 * The kind of unit that a query is about. It needs an open square of cells at least 2 * radius
 * wide.
 */
export type Mover = {
  profile?: number;
  radius?: number;
};

export type FieldOptions = {
  mover?: Mover;
  metric?: Metric;
};

export type Sample = {
  state: SampleState;
  /** A unit vector, or zero where there is nowhere to go. */
  direction: Vec2;
  /** World units. Infinite without a route. */
  cost: number;
};

/** These describe work and memory. They depend on history, so never feed them to a simulation. */
export type CacheStats = {
  /** The fields in use alone take more than the budget. */
  overBudget: boolean;
  fields: number;
  tiles: number;
  bytes: number;
  budget: number;
  /** Totals. */
  hits: number;
  /** Totals. */
  misses: number;
  /** Totals. */
  tilesSolved: number;
  /** Totals. */
  tilesRepaired: number;
  /** Totals. */
  restarts: number;
  /** Totals. */
  evictions: number;
  /** Outside `bytes` and the budget. */
  terrainBytes: number;
  /** Outside `bytes` and the budget. */
  routeBytes: number;
};

export type Ray = {
  purpose?: RayPurpose;
  from?: Vec2Init;
  to?: Vec2Init;
  /** Its radius is only for movement. */
  mover?: Mover;
  /** For sight and bullets. The default groups. */
  groups?: GroupsInit;
  /** For sight and bullets: such as the tower that shoots. */
  ignore?: number;
};

export type RayHit = {
  /** With 0 the line is clear, and the rest is zero. */
  hit: boolean;
  distance: number;
  point: Vec2;
  normal: Vec2;
  /** Zero if only the ground stops the ray. */
  obstacle: number;
  user: bigint;
};

export type Agent = {
  position: Vec2;
  /** Defaults to {1, 0}. */
  heading: Vec2;
  /** Defaults to 0.4. */
  radius: number;
  /** World units a second, divided by the cost of its cell. Defaults to 3. */
  speed: number;
  /** World units a second, each second. 0 for no limit. */
  acceleration: number;
  /** Radians a second. 0 for no limit. */
  turnRate: number;
  profile: number;
  /** From 0 to 255. At rest it gives way only to its own team, and there by priority. */
  team: number;
  /** From 0 to 255. At rest it gives way only to its own team, and there by priority. */
  priority: number;
  /** The game's own value, such as its entity. */
  user: bigint;
  /** For sensors and queries. The default groups. */
  groups: Groups;
  /** For who pushes and avoids whom. The default groups. */
  pushGroups: Groups;
  /** The game moves it with flownav_agents_set_positions, and its velocity is what it wants. */
  external: boolean;
  /** The lighter of two is moved more. 0 for the area of its disc. */
  mass: number;
  /**
   * It is out of the world, as cargo is, and keeps its id and orders. This is the reverse of
   * C++'s `active`, so that a struct of zeros is in the world.
   */
  inactive: boolean;
  /** World units: how far it sees for its team. */
  sightRange: number;
};

export type AgentInit = {
  position?: Vec2Init;
  /** Defaults to {1, 0}. */
  heading?: Vec2Init;
  /** Defaults to 0.4. */
  radius?: number;
  /** World units a second, divided by the cost of its cell. Defaults to 3. */
  speed?: number;
  /** World units a second, each second. 0 for no limit. */
  acceleration?: number;
  /** Radians a second. 0 for no limit. */
  turnRate?: number;
  profile?: number;
  /** From 0 to 255. At rest it gives way only to its own team, and there by priority. */
  team?: number;
  /** From 0 to 255. At rest it gives way only to its own team, and there by priority. */
  priority?: number;
  /** The game's own value, such as its entity. */
  user?: bigint | number;
  /** For sensors and queries. The default groups. */
  groups?: GroupsInit;
  /** For who pushes and avoids whom. The default groups. */
  pushGroups?: GroupsInit;
  /** The game moves it with flownav_agents_set_positions, and its velocity is what it wants. */
  external?: boolean;
  /** The lighter of two is moved more. 0 for the area of its disc. */
  mass?: number;
  /**
   * It is out of the world, as cargo is, and keeps its id and orders. This is the reverse of
   * C++'s `active`, so that a struct of zeros is in the world.
   */
  inactive?: boolean;
  /** World units: how far it sees for its team. */
  sightRange?: number;
};

export type AgentProgress = {
  state: AgentState;
  velocity: Vec2;
  holding: boolean;
  /** Orders that wait behind the present one. */
  queued: number;
};

export type NearestOptions = {
  needsLine?: Line;
  teams?: Numbers | null;
  /** Of other teams, only those count whom the seeker's team sees. */
  onlyVisible?: boolean;
};

export type OrderOptions = {
  range: number | null;
  /** Carry it out after their other orders, instead of in their place. */
  queue: boolean;
  /** The group keeps its layout round the goal, which must be one point. */
  keepShape: boolean;
  /** All go at the pace of the slowest, but for stragglers, who catch up. */
  matchSpeed: boolean;
  /**
   * They march in ranks of this shape, at that pace. It is not for following, nor with
   * `keep_shape`.
   */
  formation: Formation;
  /** From centre to centre. 0 for 3 radii. */
  formationSpacing: number;
  /** The direction that it faces at its goal. Zero for the way it came. */
  formationFacing: Vec2;
  /** FLOWNAV_LINE_SIGHT or FLOWNAV_LINE_BULLETS, with a range: they also need such a line. */
  needsLine: Line;
  /** The route may lead through obstacles that have a breach cost. */
  breach: boolean;
  /** It goes to the back of the queue when it is done. */
  loop: boolean;
};

export type OrderOptionsInit = {
  range?: number | null;
  /** Carry it out after their other orders, instead of in their place. */
  queue?: boolean;
  /** The group keeps its layout round the goal, which must be one point. */
  keepShape?: boolean;
  /** All go at the pace of the slowest, but for stragglers, who catch up. */
  matchSpeed?: boolean;
  /**
   * They march in ranks of this shape, at that pace. It is not for following, nor with
   * `keep_shape`.
   */
  formation?: Formation;
  /** From centre to centre. 0 for 3 radii. */
  formationSpacing?: number;
  /** The direction that it faces at its goal. Zero for the way it came. */
  formationFacing?: Vec2Init;
  /** FLOWNAV_LINE_SIGHT or FLOWNAV_LINE_BULLETS, with a range: they also need such a line. */
  needsLine?: Line;
  /** The route may lead through obstacles that have a breach cost. */
  breach?: boolean;
  /** It goes to the back of the queue when it is done. */
  loop?: boolean;
};

export type AgentEvent = {
  agent: number;
  user: bigint;
  type: AgentEventType;
};

/** A way from one point to another that is not walked, such as a ladder or a teleporter. */
export type Link = {
  from: Vec2;
  to: Vec2;
  /** World units. It takes as long as walking so far on ground of cost 1. */
  cost: number;
  twoWay: boolean;
  /** Units with a greater radius cannot take it. 0 for no limit. */
  maxRadius: number;
  /** The game's own value, such as its entity. */
  user: bigint;
  /** Those that have it. With none, profile 0 alone. */
  profiles: Uint8Array;
};

/** A way from one point to another that is not walked, such as a ladder or a teleporter. */
export type LinkInit = {
  from?: Vec2Init;
  to?: Vec2Init;
  /** World units. It takes as long as walking so far on ground of cost 1. */
  cost?: number;
  twoWay?: boolean;
  /** Units with a greater radius cannot take it. 0 for no limit. */
  maxRadius?: number;
  /** The game's own value, such as its entity. */
  user?: bigint | number;
  /** Those that have it. With none, profile 0 alone. */
  profiles?: Numbers;
};

/** All zero, unless the way on from the sample's point is a link. */
export type SampleLink = {
  link: number;
  exit: Vec2;
};

/** All zero, unless the agent is on a link. */
export type LinkCrossing = {
  /** It may have been removed since. */
  link: number;
  exit: Vec2;
  /** From 0 to 1. */
  progress: number;
  held: boolean;
};

/**
 * A shape that blocks nothing, and reports the agents that enter and leave it. The members are
 * those of flownav_obstacle.
 */
export type Sensor = {
  rotation: number;
  position: Vec2;
  offset: Vec2;
  shape: Shape;
  groups: Groups;
  user: bigint;
  scene: string;
  name: string;
};

/**
 * A shape that blocks nothing, and reports the agents that enter and leave it. The members are
 * those of flownav_obstacle.
 */
export type SensorInit = {
  rotation?: number;
  position?: Vec2Init;
  offset?: Vec2Init;
  shape?: ShapeInit;
  groups?: GroupsInit;
  user?: bigint | number;
  scene?: string;
  name?: string;
};

export type SensorEvent = {
  sensor: number;
  agent: number;
  sensorUser: bigint;
  agentUser: bigint;
  /** 0 when it left. */
  entered: boolean;
};

/** What sees and is no agent, such as a tower or a scan. */
export type Viewer = {
  position: Vec2;
  sightRange: number;
  team: number;
  /** Whose opaque cells hide things from it. */
  profile: number;
  user: bigint;
  /** Nothing hides anything from it. */
  overWalls: boolean;
};

/** What sees and is no agent, such as a tower or a scan. */
export type ViewerInit = {
  position?: Vec2Init;
  sightRange?: number;
  team?: number;
  /** Whose opaque cells hide things from it. */
  profile?: number;
  user?: bigint | number;
  /** Nothing hides anything from it. */
  overWalls?: boolean;
};

/** What the tiles of one class are. */
export type TileRule = {
  /** It is for all classes that have no rule, and its name is not read. */
  otherwise?: boolean;
  blocked?: boolean;
  /** Defaults to 1. */
  cost?: number;
  /** Though blocked, they stop neither sight nor bullets. */
  seeThrough?: boolean;
  /** All of them are one sensor, which has the class as its name. */
  sensor?: boolean;
  /** The default groups. */
  sensorGroups?: GroupsInit;
  sensorUser?: bigint | number;
  /** The class. Empty for places with no tile, which are otherwise open. */
  name?: string;
  /** In an export, blocked tiles merge when this is the same. May be null. */
  material?: string;
};

/**
 * How the game's tiles lie on the grid. A tile is one cell, and chunk (i, j) starts at tile (i
 * * chunk_columns, j * chunk_rows). Both may be negative. What is off the grid is left out.
 */
export type TileLayout = {
  /** Defaults to 32. */
  chunkColumns?: number;
  /** Defaults to 32. */
  chunkRows?: number;
  /** The cell of tile (0, 0). */
  offset?: CellInit;
  bounds?: RectInit | null;
};

export type TileLayerOptions = {
  profile?: number;
  /** A FLOWNAV_EVICTED_ constant. */
  evicted?: EvictedChunks;
  /**
   * From 1 to 254, or 0 for the lowest that is free. It tells the layers of one profile apart,
   * and a new layer takes over what one of the same number left in a save.
   */
  layer?: number;
};

/** The chunks that a sync changed, in row order. They last until the layer's next sync. */
export type SyncReport = {
  rebuilt: Cell[];
  evicted: Cell[];
};

/** What a physics engine needs besides a shape. */
export type Physics = {
  friction: number;
  restitution: number;
  density: number;
  /** It reports what touches it, and stops nothing. */
  sensor: boolean;
  groups: Groups;
};

/** What differs from the defaults for the tiles or obstacles of one class. */
export type Material = {
  className?: string;
  friction?: number | null;
  restitution?: number | null;
  density?: number | null;
  sensor?: boolean | null;
  groups?: GroupsInit | null;
};

export type ExportOptions = {
  /** For cells and tiles: a FLOWNAV_FORM_ constant. */
  form?: ExportForm;
  /** For obstacles and shapes: of a polygon. Defaults to 8. */
  maxVertices?: number;
  /** The physics of whatever has no material. Defaults to 0.5. */
  friction?: number;
  restitution?: number;
  /** Defaults to 1. */
  density?: number;
  sensor?: boolean;
  /** The default groups. */
  groups?: GroupsInit;
  chunks?: Iterable<CellInit> | null;
  materials?: Iterable<Material>;
};

export type ExportedBox = {
  /** Of a sensor: its rule's `sensor_user`. */
  user: bigint;
  material: string;
  cells: Rect;
  box: Box;
  physics: Physics;
};

/** A closed loop round cells of one material, of positive area, or round a hole in them. */
export type ExportedOutline = {
  user: bigint;
  material: string;
  points: Float32Array;
  hole: boolean;
  physics: Physics;
};

/** In each list the solid ones come first, and then those whose `physics` is a sensor. */
export type ExportedChunk = {
  chunk: Cell;
  boxes: ExportedBox[];
  outlines: ExportedOutline[];
};

/**
 * Each part is a rectangle, a circle, a capsule, a convex polygon, or a polyline to be made a
 * chain. Its offset is its position in the world.
 */
export type ExportedObstacle = {
  id: number;
  user: bigint;
  parts: ShapePart[];
  physics: Physics;
};

/**
 * Each call fills one of the lists. All of it belongs to the world, and lasts until the next
 * export from that world or its tile layers.
 */
export type Exported = {
  /** In row order. */
  chunks: ExportedChunk[];
  obstacles: ExportedObstacle[];
  parts: ShapePart[];
};

export type Vec3 = {
  x: number;
  y: number;
  z: number;
};

export type Vec3Init = {
  x: number;
  y: number;
  z: number;
} | readonly [x: number, y: number, z: number];

/** It need not be of unit length. All zero stands for no turn, as {0, 0, 0, 1} does. */
export type Quaternion = {
  x: number;
  y: number;
  z: number;
  w: number;
};

/** It need not be of unit length. All zero stands for no turn, as {0, 0, 0, 1} does. */
export type QuaternionInit = {
  x: number;
  y: number;
  z: number;
  w: number;
} | readonly [x: number, y: number, z: number, w: number];

export type ColliderShape = {
  type: "box";
  halfExtents: Vec3;
} | {
  type: "sphere";
  radius: number;
} | {
  type: "capsule";
  radius: number;
  halfHeight: number;
} | {
  type: "hull";
  points: Float32Array;
} | {
  type: "mesh";
  hollow: boolean;
  points: Float32Array;
  indices: Uint32Array;
} | {
  type: "heightfield";
  rows: number;
  columns: number;
  scale: Vec3;
  heights: Float32Array;
} | {
  type: "compound";
  parts: ColliderPart[];
};

export type ColliderShapeInit = {
  type: "box";
  halfExtents?: Vec3Init;
} | {
  type: "sphere";
  radius?: number;
} | {
  type: "capsule";
  radius?: number;
  halfHeight?: number;
} | {
  type: "hull";
  points?: Points<Vec3Init>;
} | {
  type: "mesh";
  hollow?: boolean;
  points?: Points<Vec3Init>;
  indices?: Numbers;
} | {
  type: "heightfield";
  rows?: number;
  columns?: number;
  scale?: Vec3Init;
  heights?: Numbers;
} | {
  type: "compound";
  parts?: Iterable<ColliderPartInit>;
};

/** A shape that is turned about its own origin, and then moved. */
export type ColliderPart = {
  shape: ColliderShape;
  offset: Vec3;
  rotation: Quaternion;
};

/** A shape that is turned about its own origin, and then moved. */
export type ColliderPartInit = {
  shape?: ColliderShapeInit;
  offset?: Vec3Init;
  rotation?: QuaternionInit;
};

export type Collider = {
  position: Vec3;
  /** From `position` to the shape's origin. It turns with the collider. */
  offset: Vec3;
  /** About `position`. Defaults to {0, 0, 0, 1}. */
  rotation: Quaternion;
  /** Units walk on top of it, and it makes no obstacle. */
  ground: boolean;
  /** It stops nothing, and makes a sensor in place of obstacles. */
  sensor: boolean;
  /** Defaults to 1. */
  blocksSight: boolean;
  /** Defaults to 1. */
  blocksBullets: boolean;
  /** Defaults to 1. */
  active: boolean;
  /** The default groups. */
  groups: Groups;
  /** The game's own value, such as its entity. */
  user: bigint;
  shape: ColliderShape;
  /** These two may be null. The tag is the `class_name` of its obstacles, or its sensors' name. */
  scene: string;
  tag: string;
};

export type ColliderInit = {
  position?: Vec3Init;
  /** From `position` to the shape's origin. It turns with the collider. */
  offset?: Vec3Init;
  /** About `position`. Defaults to {0, 0, 0, 1}. */
  rotation?: QuaternionInit;
  /** Units walk on top of it, and it makes no obstacle. */
  ground?: boolean;
  /** It stops nothing, and makes a sensor in place of obstacles. */
  sensor?: boolean;
  /** Defaults to 1. */
  blocksSight?: boolean;
  /** Defaults to 1. */
  blocksBullets?: boolean;
  /** Defaults to 1. */
  active?: boolean;
  /** The default groups. */
  groups?: GroupsInit;
  /** The game's own value, such as its entity. */
  user?: bigint | number;
  shape?: ColliderShapeInit;
  /** These two may be null. The tag is the `class_name` of its obstacles, or its sensors' name. */
  scene?: string;
  tag?: string;
};

/** How the units of one profile meet colliders. Heights are above the ground, in world units. */
export type Walker = {
  /** They step over anything this high or lower. Defaults to 0.4. */
  stepHeight: number;
  /** They pass under anything this high. Defaults to 2. */
  headHeight: number;
  /** Radians. Steeper ground is blocked. Defaults to an eighth of a turn. */
  maxSlope: number;
  /** Sloping ground costs 1 + slope_cost * rise / run. */
  slopeCost: number;
};

/** How the units of one profile meet colliders. Heights are above the ground, in world units. */
export type WalkerInit = {
  /** They step over anything this high or lower. Defaults to 0.4. */
  stepHeight?: number;
  /** They pass under anything this high. Defaults to 2. */
  headHeight?: number;
  /** Radians. Steeper ground is blocked. Defaults to an eighth of a turn. */
  maxSlope?: number;
  /** Sloping ground costs 1 + slope_cost * rise / run. */
  slopeCost?: number;
};

/** A box that walks, jumps and falls. It is the caller's, and no world holds it. */
export type Body = {
  /** Of its centre. */
  position: Vec3;
  /** Defaults to {0.5, 0.5, 0.5}. */
  halfExtents: Vec3;
  /** Units a second. An axis on which it is stopped becomes 0. */
  velocity: Vec3;
  /** The highest step that it climbs while grounded. */
  stepHeight: number;
  /** The steepest ramp, in radians. Defaults to an eighth of a turn. */
  maxSlope: number;
  /** The default groups. */
  groups: Groups;
  /** If not 0, it passes through whatever has the same. */
  user: bigint;
  /** Written by each step: it stands on something. */
  grounded: boolean;
};

/** A box that walks, jumps and falls. It is the caller's, and no world holds it. */
export type BodyInit = {
  /** Of its centre. */
  position?: Vec3Init;
  /** Defaults to {0.5, 0.5, 0.5}. */
  halfExtents?: Vec3Init;
  /** Units a second. An axis on which it is stopped becomes 0. */
  velocity?: Vec3Init;
  /** The highest step that it climbs while grounded. */
  stepHeight?: number;
  /** The steepest ramp, in radians. Defaults to an eighth of a turn. */
  maxSlope?: number;
  /** The default groups. */
  groups?: GroupsInit;
  /** If not 0, it passes through whatever has the same. */
  user?: bigint | number;
  /** Written by each step: it stands on something. */
  grounded?: boolean;
};

export type BodyOptions = {
  /** Toward -y, in units a second squared. Defaults to 9.81. */
  gravity?: number;
  /** The fastest fall. Defaults to 55. */
  terminalVelocity?: number;
  floor?: number | null;
  /** Unless it is empty, only what has this tag stops bodies. May be null. */
  tag?: string;
};

/** A box of the game's own that may be in a body's way. */
export type Barrier = {
  low?: Vec3Init;
  high?: Vec3Init;
  /** The default groups. */
  groups?: GroupsInit;
  user?: bigint | number;
  /** May be null. */
  tag?: string;
};

/** The functions of the C API. They return their outputs, and throw their errors. */
export interface Raw {
  /** The FLOWNAV_API_VERSION of the library that is loaded. */
  flownav_api_version(): number;
  /** Its release, such as "0.2.0". */
  flownav_version(): string;
  /** Rises with any release that changes a hash. Peers that differ in it cannot play together. */
  flownav_simulation_version(): number;
  /** The sum of those that the loaded library has. */
  flownav_features(): number;
  flownav_world_create(options: WorldOptions | null): bigint;
  flownav_world_destroy(world: bigint): void;
  flownav_world_grid(world: bigint): Grid;
  /** Moves the agents on by `dt` seconds, as one tick. */
  flownav_world_step(world: bigint, dt: number): void;
  flownav_world_tick(world: bigint): number;
  /**
   * Removes every obstacle, sensor and collider of a scene. `removed`, their number, may be
   * null.
   */
  flownav_world_remove_scene(world: bigint, scene: string | null): number;
  flownav_world_tick_times(world: bigint): TickTimes;
  /**
   * Makes a world from a map file of any format that flownav reads. Either options may be null.
   * Of `options`, only the cache and the job system are read.
   */
  flownav_world_load_map(path: string | null, mapOptions: MapOptions | null, options: WorldOptions | null): bigint;
  /**
   * Warnings about content that loaded, but is probably a mistake. The strings last as long as
   * the world.
   */
  flownav_world_warnings(world: bigint): string[];
  /**
   * These two are for a world from flownav_world_load_map. Their strings are never null. They
   * and the arrays last as long as the world.
   */
  flownav_world_map_info(world: bigint): MapInfo;
  flownav_world_tile_classes(world: bigint): TileClasses;
  /** For these two, `results` has room for `count`, and may be `points` itself. */
  flownav_projection_to_screen(projection: ProjectionInit, points: Points<Vec2Init>): Float32Array;
  flownav_projection_to_logical(projection: ProjectionInit, points: Points<Vec2Init>): Float32Array;
  /**
   * Adds an obstacle for each entity of `text` that has one. `scene` is the name that they get
   * for flownav_world_remove_scene, and may be null.
   */
  flownav_world_add_scene(world: bigint, text: string | null, scene: string | null): SceneReport;
  /** Writes the obstacles of a scene. `scene` may be null, for all obstacles. */
  flownav_world_format_scene(world: bigint, scene: string | null): SceneReport;
  /** Equal on every machine that has made the same calls, in whatever language. */
  flownav_world_hash(world: bigint): bigint;
  /** The whole simulation state, as a list of bytes. */
  flownav_world_save(world: bigint): Uint8Array;
  /** `options` may be null. Only its cache and job system are read. */
  flownav_world_load(bytes: Bytes, options: WorldOptions | null): bigint;
  /**
   * For rollback. A snapshot shares all that is unchanged with its world, and can be restored
   * to it any number of times. Fields survive that.
   */
  flownav_snapshot_create(world: bigint): bigint;
  flownav_snapshot_restore(snapshot: bigint): void;
  flownav_snapshot_destroy(snapshot: bigint): void;
  flownav_profile_fill(world: bigint, profile: number, rect: RectInit, paint: Paint): void;
  /** One cost for each cell of `rect`, row by row. Infinity stands for a blocked cell. */
  flownav_profile_write(world: bigint, profile: number, rect: RectInit, costs: Numbers): void;
  flownav_profile_read(world: bigint, profile: number, rect: RectInit, count: number): Float32Array;
  /** Likewise 1 for each cell that itself stops sight and bullets, and otherwise 0. */
  flownav_profile_read_opaque(world: bigint, profile: number, rect: RectInit, count: number): Uint8Array;
  /** Clears all manual edits. Obstacles stay. */
  flownav_profile_reset(world: bigint, profile: number): void;
  /** Makes `edits` in order, or none of them if any is bad. `undo` may be null. */
  flownav_profile_edit(world: bigint, profile: number, edits: Iterable<Edit>): bigint;
  /** Undoes the edits. The next call redoes them, and so on. */
  flownav_undo_apply(undo: bigint): void;
  flownav_undo_destroy(undo: bigint): void;
  /** It rises when a cell's combined value changes, and only then. */
  flownav_profile_revision(world: bigint, profile: number): number;
  /** The revision at which the 32x32 chunk that holds `cell` last changed. */
  flownav_profile_chunk_revision(world: bigint, profile: number, cell: CellInit): number;
  flownav_profile_set_view(world: bigint, profile: number, view: ViewInit): void;
  flownav_profile_get_view(world: bigint, profile: number): View;
  flownav_obstacle_add(world: bigint, obstacle: ObstacleInit | null): number;
  flownav_obstacle_update(world: bigint, id: number, obstacle: ObstacleInit | null): void;
  flownav_obstacle_remove(world: bigint, id: number): void;
  /**
   * Its strings are never null. They and its arrays belong to the world, and last until the
   * next flownav_obstacle_get on it.
   */
  flownav_obstacle_get(world: bigint, id: number): Obstacle;
  /** All obstacles, active or not. */
  flownav_obstacles_list(world: bigint): Float64Array;
  /** The active obstacles. */
  flownav_obstacles_live(world: bigint): ObstacleSummary[];
  /** The active obstacles whose bounds touch `box` and that interact with `groups`. */
  flownav_obstacles_in_box(world: bigint, box: BoxInit, groups: GroupsInit): ObstacleSummary[];
  /**
   * A field does no work until it is used, and stays right across edits. Equal requests share
   * their work. `options` may be null.
   */
  flownav_field_create(world: bigint, goals: Iterable<GoalInit>, options: FieldOptions | null): bigint;
  flownav_field_destroy(field: bigint): void;
  flownav_field_sample(field: bigint, points: Points<Vec2Init>): Samples;
  /**
   * Works toward `points` for at most `budget` tile visits. `ready` tells whether sampling them
   * needs no more solving.
   */
  flownav_field_prefetch(field: bigint, points: Points<Vec2Init>, budget: number): boolean;
  /** The route from `from` as a short polyline. It has no points if there is no route. */
  flownav_field_trace(field: bigint, from: Vec2Init): Float32Array;
  /** The index of the goal at which that route ends, or -1. */
  flownav_field_goal_reached(field: bigint, from: Vec2Init): number;
  /**
   * The sample at the centre of each cell of `rect`, row by row, as for a texture. `states`,
   * `directions` and `costs` each have room for `count`, and may be null.
   */
  flownav_field_read(field: bigint, rect: RectInit, count: number): { states: Uint32Array; directions: Float32Array; costs: Float32Array };
  /** The exact distance of every node of the grid, row by row. It is infinite without a route. */
  flownav_field_read_distances(field: bigint, count: number): Float32Array;
  /** Solves whole fields, through the job system. Optional: a sample solves what it needs. */
  flownav_fields_solve(world: bigint, fields: Iterable<bigint>): void;
  flownav_cache_get_stats(world: bigint): CacheStats;
  flownav_cache_set_budget(world: bigint, bytes: number): void;
  /** Drops the tiles of every field. Handles stay valid. */
  flownav_cache_evict(world: bigint): void;
  flownav_query_lines_clear(world: bigint, rays: Iterable<Ray>): Uint8Array;
  flownav_query_raycast(world: bigint, rays: Iterable<Ray>): RayHit[];
  /** Whether there is room at both points and a route between them. No field is solved. */
  flownav_query_reachable(world: bigint, from: Vec2Init, to: Vec2Init, mover: Mover): boolean;
  /** `to` itself if it is reachable, and otherwise the nearest place to it that is. */
  flownav_query_nearest_reachable(world: bigint, from: Vec2Init, to: Vec2Init, mover: Mover): Vec2;
  /**
   * A taut polyline from `from` to `to`, or to a stand-in if that has no room. It solves no
   * field. It has no points, and an infinite cost, if there is no room at `from` or no route.
   * `links` gets an entry for each point: the link that leads on from it, or 0. `links` and
   * `cost` may be null.
   */
  flownav_query_find_path(world: bigint, from: Vec2Init, to: Vec2Init, mover: Mover): { points: Float32Array; links: Float64Array; cost: number };
  /**
   * Builds now all that paths and orders would build as they first need it. It changes no
   * answer.
   */
  flownav_query_prepare_routes(world: bigint, mover: Mover): void;
  /**
   * What adding `obstacle` would do to the routes from `points` to `goals`, without adding it.
   * `cuts_off` tells whether one of them would lose its route, and `after` gets their samples
   * as they would be. `options` and `after` may be null.
   */
  flownav_query_preview(world: bigint, obstacle: ObstacleInit | null, goals: Iterable<GoalInit>, options: FieldOptions | null, points: Points<Vec2Init>): { after: Samples; cutsOff: boolean };
  flownav_agents_add(world: bigint, agents: Iterable<AgentInit>): Float64Array;
  /** These four keep the agents' orders. */
  flownav_agent_update(world: bigint, id: number, agent: AgentInit | null): void;
  flownav_agent_teleport(world: bigint, id: number, position: Vec2Init): void;
  flownav_agent_set_active(world: bigint, id: number, active: boolean): void;
  flownav_agents_set_speed(world: bigint, ids: Numbers, speed: number): void;
  flownav_agent_remove(world: bigint, id: number): void;
  /** For external agents. */
  flownav_agents_set_positions(world: bigint, ids: Numbers, positions: Points<Vec2Init>): void;
  /** Either output may be null. */
  flownav_agent_get(world: bigint, id: number): { agent: Agent; progress: AgentProgress };
  /** The active agents whose discs touch an area and that interact with `groups`. */
  flownav_agents_in_circle(world: bigint, center: Vec2Init, radius: number, groups: GroupsInit): Float64Array;
  flownav_agents_in_box(world: bigint, box: BoxInit, groups: GroupsInit): Float64Array;
  /**
   * For each of `ids`, the nearest other agent within `radius`, edge to edge, or 0. Ties go to
   * the lower id. `found` has room for `count`, and `options` may be null.
   */
  flownav_agents_nearest(world: bigint, ids: Numbers, radius: number, options: NearestOptions | null): Float64Array;
  /**
   * Up to `wanted` places near `position` where an agent like `mover` has room, nearest first
   * by walking. They overlap no active agent, nor each other. A capacity of `wanted` is always
   * enough.
   */
  flownav_agents_free_spots(world: bigint, position: Vec2Init, mover: Mover, wanted: number): Float32Array;
  /** For these two, `options` may be null. */
  flownav_agents_move(world: bigint, ids: Numbers, goals: Iterable<GoalInit>, options: OrderOptionsInit | null): void;
  flownav_agents_follow(world: bigint, ids: Numbers, target: number, options: OrderOptionsInit | null): void;
  /** These two drop all orders. An agent that holds its position gives way to nobody. */
  flownav_agents_stop(world: bigint, ids: Numbers): void;
  flownav_agents_hold(world: bigint, ids: Numbers): void;
  /**
   * Turns them on the spot to face a point, and keeps their orders. One under way turns when it
   * stops.
   */
  flownav_agents_face(world: bigint, ids: Numbers, toward: Vec2Init): void;
  /**
   * The order that an agent is carrying out, or rests under: the list of goals of a move, or
   * the `target` that it follows. With no order, `target` and `count` are both 0. `target` and
   * `options` may be null. The arrays of the goals' shapes belong to the world, and last until
   * the next flownav_agent_get_order on it.
   */
  flownav_agent_get_order(world: bigint, id: number): { target: number; options: OrderOptions; goals: Goal[] };
  /** What happened in the last tick. */
  flownav_agents_events(world: bigint): AgentEvent[];
  /** For each of those events, the obstacle that is in the way, or 0. */
  flownav_agents_event_obstacles(world: bigint): Float64Array;
  flownav_link_add(world: bigint, link: LinkInit | null): number;
  /** Agents that are on it go on to its end. */
  flownav_link_remove(world: bigint, id: number): void;
  /** Its array belongs to the world, and lasts until the next flownav_link_get on it. */
  flownav_link_get(world: bigint, id: number): Link;
  flownav_links_list(world: bigint): Float64Array;
  /** The rest of what flownav_field_sample finds, for a game that moves its own units. */
  flownav_field_sample_links(field: bigint, points: Points<Vec2Init>): SampleLink[];
  flownav_agent_get_crossing(world: bigint, id: number): LinkCrossing;
  /** An agent that is held does not leave its link, though its time runs on. */
  flownav_agents_hold_on_link(world: bigint, ids: Numbers, held: boolean): void;
  /** For each event that flownav_agents_events gives: its link, or 0. */
  flownav_agents_event_links(world: bigint): Float64Array;
  flownav_sensor_add(world: bigint, sensor: SensorInit | null): number;
  flownav_sensor_update(world: bigint, id: number, sensor: SensorInit | null): void;
  flownav_sensor_remove(world: bigint, id: number): void;
  /**
   * A sensor can cover cells as well as its shape. `held` has a value for each cell of `rect`,
   * row by row: 0 takes the cell out of the sensor, and any other value puts it in. A count of
   * 0 takes out all of `rect`.
   */
  flownav_sensor_set_cells(world: bigint, id: number, rect: RectInit, held: Numbers): void;
  /** Those cells, as runs of one row each, in row order. */
  flownav_sensor_get_cells(world: bigint, id: number): Rect[];
  /**
   * Its strings are never null. They and its arrays belong to the world, and last until the
   * next flownav_sensor_get on it.
   */
  flownav_sensor_get(world: bigint, id: number): Sensor;
  /** The agents that have entered the sensor and not left it. */
  flownav_sensor_agents(world: bigint, id: number): Float64Array;
  flownav_sensors_list(world: bigint): Float64Array;
  /** What happened in the last tick, in a fixed order. */
  flownav_sensors_events(world: bigint): SensorEvent[];
  flownav_viewer_add(world: bigint, viewer: ViewerInit | null): number;
  flownav_viewer_update(world: bigint, id: number, viewer: ViewerInit | null): void;
  flownav_viewer_remove(world: bigint, id: number): void;
  flownav_viewer_get(world: bigint, id: number): Viewer;
  flownav_viewers_list(world: bigint): Float64Array;
  /** One of those for each point. A point that is not on the grid is unseen. */
  flownav_vision_at(world: bigint, team: number, points: Points<Vec2Init>): Uint8Array;
  /** One for each cell of `rect`, row by row, as for a texture. */
  flownav_vision_read(world: bigint, team: number, rect: RectInit, count: number): Uint8Array;
  /** Reveals a part of the map, or makes a team forget it. */
  flownav_vision_set_explored(world: bigint, team: number, rect: RectInit, explored: boolean): void;
  /**
   * Adds the sensors. No cell changes before the first sync. `layout` and `options` may be
   * null.
   */
  flownav_tile_layer_create(world: bigint, rules: Iterable<TileRule>, layout: TileLayout | null, options: TileLayerOptions | null): bigint;
  /** Its cells and sensors go. That changes the world, so never leave it to a garbage collector. */
  flownav_tile_layer_destroy(layer: bigint): void;
  /**
   * Gives each tile of `rect` its class, and loads the chunks that it touches. `tiles` has an
   * index into `classes` for each tile, row by row, or just one for them all. An empty class is
   * no tile.
   */
  flownav_tile_layer_write(layer: bigint, rect: RectInit, classes: Iterable<string>, tiles: Numbers): void;
  /** Forgets the tiles of some chunks. */
  flownav_tile_layer_evict(layer: bigint, chunks: Iterable<CellInit>): void;
  /** Brings the profile up to date, as at most one revision. `report` may be null. */
  flownav_tile_layer_sync(layer: bigint): SyncReport;
  /** The loaded chunks, in row order. */
  flownav_tile_layer_chunks(layer: bigint): Cell[];
  /** Its number, from 1 to 254. */
  flownav_tile_layer_number(layer: bigint): number;
  /** The sensor of a tile class, or 0 if it has none. */
  flownav_tile_layer_sensor(layer: bigint, className: string | null): number;
  /**
   * The `chunks` of the cells that are blocked for any reason. `layout` and `options` may be
   * null.
   */
  flownav_export_cells(world: bigint, profile: number, layout: TileLayout | null, options: ExportOptions | null): Exported;
  /**
   * The `chunks` of the blocked tiles and the sensor tiles that are loaded. `options` may be
   * null.
   */
  flownav_export_tiles(layer: bigint, options: ExportOptions | null): Exported;
  /**
   * The active `obstacles` that are solid, or that a material makes sensors. `options` may be
   * null.
   */
  flownav_export_obstacles(world: bigint, options: ExportOptions | null): Exported;
  /** The `obstacles` that `ids` names, whatever they are. `options` may be null. */
  flownav_export_obstacles_by_id(world: bigint, ids: Numbers, options: ExportOptions | null): Exported;
  /** The `parts` of any shape. The world only holds the result. `options` may be null. */
  flownav_export_shape(world: bigint, shape: ShapeInit | null, position: Vec2Init, rotation: number, options: ExportOptions | null): Exported;
  flownav_collider_add(world: bigint, collider: ColliderInit | null): number;
  flownav_collider_update(world: bigint, id: number, collider: ColliderInit | null): void;
  flownav_collider_remove(world: bigint, id: number): void;
  /**
   * Its strings are never null. They and its arrays belong to the world, and last until the
   * next flownav_collider_get on it.
   */
  flownav_collider_get(world: bigint, id: number): Collider;
  /** Oldest first. */
  flownav_colliders_list(world: bigint): Float64Array;
  /** The obstacles that stand for a collider on a profile. */
  flownav_collider_obstacles(world: bigint, id: number, profile: number): Float64Array;
  /** The sensors that stand for a collider that is a sensor. */
  flownav_collider_sensors(world: bigint, id: number): Float64Array;
  /** The collider that an obstacle stands for. It is FLOWNAV_NOT_FOUND if there is none. */
  flownav_obstacle_collider(world: bigint, id: number): number;
  /**
   * At first only profile 0 has a walker, the default one. `walker` may be null, to take it
   * away.
   */
  flownav_profile_set_walker(world: bigint, profile: number, walker: WalkerInit | null): void;
  /** `found` tells whether the profile has one. If not, `walker` gets the defaults. */
  flownav_profile_get_walker(world: bigint, profile: number): { walker: Walker; found: boolean };
  /** The y of the walkable level over each point, on the grid or off it. */
  flownav_query_ground_heights(world: bigint, points: Points<Vec2Init>): Float32Array;
  /**
   * Moves `bodies` on by `dt` seconds, in place, among the colliders and solid obstacles of a
   * world. `options` may be null.
   */
  flownav_bodies_step(world: bigint, bodies: Iterable<BodyInit>, dt: number, options: BodyOptions | null): Body[];
  /** The same among `barriers` alone. `options` may be null. */
  flownav_bodies_step_among(barriers: Iterable<Barrier>, bodies: Iterable<BodyInit>, dt: number, options: BodyOptions | null): Body[];
  /** `point` turned about (0, 0) by `angle` radians, from +x toward +y. */
  flownav_geometry_rotate(point: Vec2Init, angle: number): Vec2;
  /** The turn about Y that matches an obstacle's `rotation`: +x goes toward +z. */
  flownav_geometry_yaw(rotation: number): Quaternion;
  /** Where the centre of a circle must go to be out of `box`. */
  flownav_geometry_push_circle_out_of_box(center: Vec2Init, radius: number, box: BoxInit): Vec2;
  /** Whether any point of the segment is in `box` or on its edge. */
  flownav_geometry_segment_hits_box(from: Vec2Init, to: Vec2Init, box: BoxInit): boolean;
  /** The least box round a shape that is turned by `rotation`, and then put at `position`. */
  flownav_geometry_bounds(shape: ShapeInit | null, position: Vec2Init, rotation: number): Box;
  /** The cells of `grid` that such a shape covers, as runs of one row each, in row order. */
  flownav_geometry_cells_covered(grid: GridInit, shape: ShapeInit | null, position: Vec2Init, rotation: number): Rect[];
  /** The cell that holds `point`. It is FLOWNAV_OUT_OF_RANGE if that is off the grid. */
  flownav_geometry_cell_at(grid: GridInit, point: Vec2Init): Cell;
  flownav_geometry_center_of(grid: GridInit, cell: CellInit): Vec2;
}
