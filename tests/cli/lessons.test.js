import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { parse } from "yaml";

const folder = new URL("../../scenarios/", import.meta.url);
const numbersIn = (value) => (JSON.stringify(value ?? "").match(/\d+(\.\d+)?/g) ?? []).filter((digits) => digits !== "00");

// The unit tests hold the engine to `expect` and to each goal.
test("each number in a lesson is a setting or is asserted, and each number in a right answer is asserted", () => {
  const names = readdirSync(folder).filter((name) => name.startsWith("lesson-"));
  assert.ok(names.length >= 12);
  for (const name of names) {
    const { lesson, expect, policy, nodes, queues, jobs } = parse(readFileSync(new URL(name, folder), "utf8"));
    for (const page of lesson) {
      const known = numbersIn([policy, nodes, queues, jobs, expect, page.goal]);
      for (const number of numbersIn([page.say, page.then])) assert.ok(known.includes(number), `${name}: ${number} in "${page.say}"`);
      for (const number of numbersIn(page.choices?.[page.answer - 1])) assert.ok(numbersIn(expect).includes(number), `${name}: the answer ${number}`);
    }
  }
});
