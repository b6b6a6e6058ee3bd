import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { parseAllDocuments } from "yaml";

const root = fileURLToPath(new URL("../../", import.meta.url));
const fairground = (words) => spawnSync(`${root}build/native/bin/fairground`, words.split(" "), { cwd: root, encoding: "utf8" });
const json = (words) => JSON.parse(fairground(`${words} --output json`).stdout);
const starved = "scenarios/01-borrowed-gpus-never-come-back.yaml";

function scratchFolder(t) {
  const folder = mkdtempSync(`${tmpdir()}/fairground-`);
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("why answers at any moment, and its fixes are manifests with added capacity last", () => {
  assert.match(fairground(`why team-a ${starved} --at 5s`).stdout, /^It holds .*\n/);
  const { summary, fixes } = json(`why eval ${starved} --fix`);
  assert.equal(summary[0].resource, "nvidia.com/gpu");
  assert.deepEqual([fixes[0].addsCapacity, fixes.at(-1).addsCapacity], [false, true]);
  assert.equal(parseAllDocuments(fixes.at(-1).yaml)[0].get("kind"), "Node");
  assert.match(fairground(`why eval ${starved} -o markdown`).stdout, /^### Why eval waits/);
  assert.match(fairground(`why evl ${starved}`).stderr, /Did you mean "eval"/);
});

test("compare takes files, settings and schedulers", () => {
  for (const sides of [`${starved} scenarios/02-borrowed-gpus-come-back.yaml`, `${starved} jobs.train.preemptable=true`, `as-is scheduler=yunikorn ${starved}`]) {
    const [before, after] = json(`compare ${sides}`).sides;
    assert.ok(before.evictions === 0 && after.evictions > 0, sides);
  }
  for (const setting of ["queues.team-c.weight=1", "queues.team-a.wieght=1", "policy.gang.enableNothing=true", "colour=red"]) {
    const { status, stderr } = fairground(`compare as-is ${setting} ${starved}`);
    assert.deepEqual([status, stderr.includes(setting)], [2, true], stderr);
  }
});

test("sweep prints a row for each cell, and draws them", (t) => {
  const plot = `${scratchFolder(t)}/plot.svg`;
  const { stdout } = fairground(`sweep ${starved} --vary nodes.gpu.count=2..3 --vary jobs.train.preemptable=false,true --plot ${plot}`);
  const [header, ...rows] = stdout.trim().split("\n").map((line) => line.split(","));
  assert.deepEqual(rows.map((row) => row[header.indexOf("neverStarted")]), ["1", "0", "0", "0"]);
  assert.match(readFileSync(plot, "utf8"), /<svg[^]*fairness[^]*jobs\.train\.preemptable=true/);
});

test("check gates with its exit status, and saves findings that run", (t) => {
  const folder = scratchFolder(t);
  assert.equal(fairground(`check ${starved} --seeds 1..100 --save ${folder}/found --junit ${folder}/report.xml`).status, 1);
  const saved = readdirSync(`${folder}/found`);
  assert.equal(readFileSync(`${folder}/report.xml`, "utf8").match(/<failure /g).length, saved.length);
  for (const name of saved) assert.equal(fairground(`run ${folder}/found/${name}`).status, 0);
  const clean = fairground(`check ${starved} --seeds 100 --promise crash,priority-inversion`);
  assert.deepEqual([clean.status, /does not prove/.test(clean.stdout)], [0, true]);
  assert.equal(fairground(`check ${starved} --seeds 9..1`).status, 2);
});

test("render draws a step or the timeline, and users' text stays text", () => {
  const step = fairground(`render ${starved}`).stdout;
  assert.equal(step, readFileSync(`${root}docs/pictures/starved.svg`, "utf8"), "run tools/pictures");
  assert.match(step, /team-b uses 0 GPU, and deserves 5[^]*Waiting: eval \(5 pods\)/);
  assert.match(fairground(`render ${starved} --timeline`).stdout, /up to 10 GPU/);
  assert.equal(fairground(`render ${starved} --step 999`).status, 2);
  const input = 'fairground: 1\npolicy: capacity\njobs: [{name: "<a&b>"}]';
  assert.match(spawnSync(`${root}build/native/bin/fairground`, ["render", "-"], { input, encoding: "utf8" }).stdout, /&lt;a&amp;b&gt;/);
});
