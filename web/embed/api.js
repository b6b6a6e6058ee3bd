// The functions that docs/answers.md offers to scripts. Each returns JSON text, and throws an Error for bad input.

/** @param {import("./engine.js").Questions} module */
export function apiOf(module) {
  return {
    run: module.run,

    /** @type {(input: string, name: string, options?: { at?: string, fix?: boolean }) => string} */
    why: (input, name, { at = "", fix = false } = {}) => module.why(input, name, at, fix),

    /** @type {(first: string, second: string, options?: { until?: string }) => string} */
    compare: (first, second, { until = "" } = {}) => module.compare(first, second, until),

    /** @type {(input: string, options?: { seeds?: [number, number] }) => string} */
    check: (input, { seeds = [1, 1000] } = {}) => module.check(input, seeds[0], seeds[1]),
  };
}
