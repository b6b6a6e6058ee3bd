import { apiOf } from "./api.js";
import { engine } from "./shared.js";

/** @param {keyof ReturnType<typeof apiOf>} name */
const ask =
  (name) =>
  async (/** @type {unknown[]} */ ...words) =>
    JSON.parse(Reflect.apply(apiOf(await engine())[name], undefined, words));

export const run = ask("run");
export const why = ask("why");
export const compare = ask("compare");
export const check = ask("check");
