// Keeps each tab's work in IndexedDB. A reloaded tab gets its own back, and a new tab starts from the latest.

const STORE = "work";
const KEPT = 20;

/** @typedef {{tab: string, savedAt: number, text: string}} Saved */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<{saved: string, save: (text: string) => Promise<void>}>} */
export async function openAutosave() {
  const opening = indexedDB.open("fairground", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "tab" });
  const database = await resultOf(opening);
  const store = database.transaction(STORE, "readwrite").objectStore(STORE);
  /** @type {Saved[]} */
  const all = await resultOf(store.getAll());
  all.sort((left, right) => right.savedAt - left.savedAt);
  const own = all.find((entry) => entry.tab === sessionStorage.getItem("fairground-tab"));
  for (const old of all.slice(KEPT)) if (old !== own) store.delete(old.tab);

  // A duplicated tab inherits sessionStorage, so only a reload may go on under the old name.
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const tab = own && navigation?.type === "reload" ? own.tab : `${Date.now()}-${Math.random()}`;
  return {
    saved: (own ?? all[0])?.text ?? "",
    save: (text) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction(STORE, "readwrite");
        transaction.objectStore(STORE).put({ tab, savedAt: Date.now(), text });
        transaction.oncomplete = () => resolve();
        transaction.onabort = () => reject(transaction.error);
        transaction.commit();
        sessionStorage.setItem("fairground-tab", tab);
      }),
  };
}
