/** @type {ReturnType<typeof import("./engine.js").default> | undefined} */
let loading;

/** Downloads the engine on first need, once for the whole page. A download that fails is tried again. */
export function engine() {
  loading ??= import("./engine.js").then((module) => module.default());
  loading.catch(() => (loading = undefined));
  return loading;
}
