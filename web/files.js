// Reads what people choose, drop or paste, for the app.



/** @typedef {{name: string, file: Blob, inFolder: boolean}} Found */

// As Input::mayHoldManifests has it. The rest of a folder is counted, and never read.
const MANIFEST = /\.(ya?ml|json|conf)$/i;

/**
 * @param {string} name
 * @param {Blob} file
 * @returns {Found[]}
 */
function inFolder(name, file) {
  if (name.includes("/.")) return [];
  return [{ name, file: MANIFEST.test(name) ? file : new Blob(), inFolder: true }];
}

/**
 * @param {Iterable<File>} files
 * @returns {Found[]}
 */
export function chosen(files) {
  return [...files].flatMap((file) =>
    file.webkitRelativePath ? inFolder(file.webkitRelativePath, file) : [{ name: file.name, file, inFolder: false }],
  );
}

/**
 * @param {FileSystemDirectoryEntry} folder
 * @returns {Promise<Found[]>}
 */
async function below(folder) {
  const reader = folder.createReader();
  /** @type {Found[]} */
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found;
    for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
      if (entry.isDirectory) {
        found.push(...(await below(/** @type {FileSystemDirectoryEntry} */ (entry))));
      } else {
        const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
        found.push(...inFolder(entry.fullPath.slice(1), file));
      }
    }
  }
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<Found[]>}
 */
export async function dropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const text = transfer.getData("text/plain");
  if (items.length === 0) return text ? [{ name: "dropped text", file: new Blob([text]), inFolder: false }] : [];
  // The items are gone once the event has returned, so each is asked for before any is awaited.
  const parts = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? below(/** @type {FileSystemDirectoryEntry} */ (entry)) : chosen(file ? [file] : []);
  });
  return (await Promise.all(parts)).flat();
}
