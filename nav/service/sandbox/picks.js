// Files from the user's disk: which of them are maps, and which a map may need beside it.

/**
 * @typedef {object} Picked
 * @property {string} path From the picked folder down. Of a lone file, only its name.
 * @property {File} file
 *
 * @typedef {{maps: Picked[], parts: Picked[]}} Sorted
 */

export const SAVES = /\.(flownav|save?)$/i;
export const MAPS = /\.(tmx|tmj|ldtkl?|map|csv|tsv|png|json)$/i;
const PARTS = /\.(tsx|tsj|tx|tj|ldtkl?)$/i;
const DOCUMENTS = /\.(tmx|tmj|tsx|tsj|ldtkl?|json|xml)$/i;
// These may hold anything, so only their text tells.
const VAGUE = /\.(json|xml)$/i;
const MAP_TEXT = /<map\b|"(layers|levels|worlds)"\s*:\s*\[/;
const PART_TEXT = /<(tileset|template)\b|"(tilewidth|object|layerInstances)"\s*:/;

/** @param {Iterable<File>} files @returns {Picked[]} */
export const fromInput = (files) =>
  Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));

/** @param {DataTransfer} dropped Folders too. @returns {Promise<Picked[]>} */
export async function fromDrop(dropped) {
  const entries = Array.from(dropped.items, (item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return fromInput(dropped.files);
  return (await Promise.all(entries.map(walk))).flat();
}

/** @param {FileSystemEntry | null} entry @returns {Promise<Picked[]>} */
async function walk(entry) {
  if (!entry || entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Picked[][]} */
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return found.flat();
    found.push(...(await Promise.all(some.map(walk))));
  }
}

/** The maps come by path, but pictures last. @param {Picked[]} picks @returns {Promise<Sorted>} */
export async function sortOut(picks) {
  /** @type {Sorted} */
  const { maps, parts } = { maps: [], parts: [] };
  const pictures = new Set();
  const hasProject = picks.some(({ path }) => /\.ldtk$/i.test(path));
  for (const pick of picks) {
    const { path, file } = pick;
    const text = DOCUMENTS.test(path) ? await file.text() : "";
    for (const [, name] of text.matchAll(/[/\\"]([^/\\"]+\.png)"/gi))
      pictures.add(name.toLowerCase());
    if (VAGUE.test(path)) {
      if (MAP_TEXT.test(text)) maps.push(pick);
      else if (PART_TEXT.test(text)) parts.push(pick);
      continue;
    }
    if (PARTS.test(path)) parts.push(pick);
    if (SAVES.test(path) || (MAPS.test(path) && !(hasProject && /\.ldtkl$/i.test(path))))
      maps.push(pick);
  }
  const rank = (/** @type {Picked} */ { path }) => Number(/\.png$/i.test(path));
  return {
    maps: maps
      .filter(({ file }) => !pictures.has(file.name.toLowerCase()))
      .sort((a, b) => rank(a) - rank(b) || a.path.localeCompare(b.path)),
    parts,
  };
}
