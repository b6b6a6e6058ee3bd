import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import Ajv from "ajv";
import { parse, parseAllDocuments } from "yaml";

const root = fileURLToPath(new URL("../../", import.meta.url));
const read = (path) => readFileSync(root + path, "utf8");
const fairground = (words, input) =>
  spawnSync(`${root}build/native/bin/fairground`, words.split(" "), { cwd: root, input, encoding: "utf8" });
const json = (words, input) => JSON.parse(fairground(`${words} --output json`, input).stdout);

const starved = "scenarios/01-borrowed-gpus-never-come-back.yaml";

test("the exit status tells done, a failed expectation and bad input apart", () => {
  assert.equal(fairground(`run ${starved}`).status, 0);
  const failed = fairground(`run ${starved} --variant only-preemptable-borrow`);
  assert.equal(failed.status, 1);
  assert.match(failed.stdout, /running is 5, not 0/);
  for (const words of ["run missing.yaml", "run", "walk", `run ${starved} --until soon`, `run ${starved} --variant x`]) {
    const { status, stdout, stderr } = fairground(words);
    assert.deepEqual([status, stdout, stderr !== ""], [2, "", true], words);
  }
  assert.match(fairground("run -", "fairground: 1\npolicy: helm\njobz: []").stderr, /^<stdin>:3: .*"jobs"/);
});

test("manifests without a configuration need a preset", () => {
  const manifests = read("tests/fixtures/manifests.yaml").split("---\n")[1];
  const refused = fairground("run -", manifests);
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /--policy[^]*capacity[^]*proportion/);
  assert.equal(fairground("run - --policy preempt", manifests).status, 0);
});

test("a report on standard input asks for nodes, and imports as a scenario with a report beside it", () => {
  const report = read("tests/fixtures/report.md");
  const refused = fairground("import -", report);
  assert.deepEqual([refused.status, refused.stdout], [2, ""]);
  assert.match(refused.stderr, /no nodes.*--nodes '2x /);
  const { stdout, stderr } = fairground("import - --nodes gpu=4 --nodes gpu=4", report);
  assert.match(stderr, /^Read\n {2}Deployment \(1\)[^]*Defaulted[^]*Ignored/);
  assert.deepEqual(json("run -", stdout).events, json("run - --nodes gpu=4;gpu=4", report).events);
  assert.deepEqual(json("import -", stdout), parse(stdout));
});

test("a folder stands for the manifests below it", (t) => {
  const folder = mkdtempSync(`${tmpdir()}/fairground-`);
  t.after(() => rmSync(folder, { recursive: true }));
  const [objects, policy] = read("tests/fixtures/dump.yaml").split("---\n");
  const files = { "a/dump.yml": objects, "scheduler.conf": policy, "values.yaml": "a: 1", "notes.txt": ":", ".git/x.yaml": "kind: [" };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${name}`), { recursive: true });
    writeFileSync(`${folder}/${name}`, text);
  }
  assert.deepEqual(json(`run ${folder}`), json("run tests/fixtures/dump.yaml"));
  assert.equal(json(`run ${folder} --now 2026-06-01T00:00:00Z`).start, "2026-06-01T00:00:00Z");
});

test("exports are YAML and JSON that another reader takes", () => {
  const kinds = (objects) => [...new Set(objects.map(({ kind }) => kind))].sort();
  const manifests = parseAllDocuments(fairground(`export ${starved}`).stdout).map((document) => document.toJS());
  assert.deepEqual(kinds(manifests), ["ConfigMap", "Job", "Node", "Queue"]);
  const stored = JSON.parse(fairground(`export ${starved} --stored --at 1m`).stdout);
  assert.deepEqual(kinds(stored.items), ["ConfigMap", "Node", "Pod", "PodGroup", "PriorityClass", "Queue"]);
  assert.equal(parse(fairground(`export ${starved} --queue team-a`).stdout).metadata.name, "team-a");
  assert.doesNotMatch(fairground(`export ${starved} --anonymize`).stdout, /team/);
});

test("the JSON has the fields that scripts rely on", () => {
  const result = json("run tests/fixtures/manifests.yaml --until 2m");
  assert.deepEqual([result.scheduler.name, result.scheduler.version], ["volcano", "1.15.1"]);
  const evict = { cycle: 91, time: 90, type: "evict", pod: "default/batch-0", node: "worker-1", action: "preempt" };
  assert.deepEqual(result.events.find(({ type }) => type === "evict"), evict);
  const pod = { pod: "default/web-0", job: "default/web", queue: "default", phase: "Running", node: "worker-1" };
  assert.deepEqual(result.pods.at(-1), pod);
  assert.deepEqual(json(`run ${starved} --cycles 0`).events, []);
});

test("--scheduler carries a scenario over, and lists what has no counterpart", () => {
  const result = json(`run ${starved} --scheduler yunikorn --until 1m`);
  assert.deepEqual([result.scheduler.name, result.scheduler.version], ["yunikorn", "1.9.0"]);
  assert.equal(result.events.find(({ type }) => type === "evict").time, 40);
  assert.ok(result.notes.some(({ field }) => field === "the plugin conformance"));
  assert.equal(fairground(`run ${starved} --scheduler kueue`).status, 2);
});

test("each outcome of luck comes with the options that give it", () => {
  const listing = fairground("run tests/fixtures/luck.yaml --outcomes").stdout;
  assert.match(listing, /2 outcomes in \d+ runs\. Every tie-break was tried/);
  const options = listing.match(/--(seed|ties) \S+/g);
  const running = options.map((luck) => json(`run tests/fixtures/luck.yaml ${luck}`).jobs[0].running);
  assert.deepEqual(running.sort(), [0, 1]);
});

test("the schema accepts the gallery and the manual's examples, which run, and refuses a misspelt field", () => {
  const valid = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(read("docs/scenario.schema.json")));
  const files = [...readdirSync(`${root}scenarios`).map((name) => `scenarios/${name}`), "tests/fixtures/every-field.yaml", "tests/fixtures/yunikorn.yaml"];
  const examples = (read("README.md") + read("docs/scenarios.md") + read("docs/yunikorn.md") + read("docs/lessons.md")).match(/(?<=```yaml\n)fairground: 1[^`]*/g);
  for (const text of [...files.map(read), ...examples]) {
    assert.ok(valid(parse(text)), JSON.stringify(valid.errors));
    assert.equal(fairground("run -", text).status, 0, text);
  }
  assert.equal(valid({ fairground: 1, jobs: [{ name: "a", pod: 2 }] }), false);
});

test("a link of format 1 opens whole", () => {
  const result = json(`run ${read("tests/fixtures/link.txt").trim()}`);
  assert.deepEqual(result.jobs.map((job) => job.running), [5, 5]);
  assert.ok(result.expectations.length > 0 && result.expectations.every(({ failures }) => failures.length === 0));
});

test("the shell completes commands, options and presets", () => {
  const complete = (...words) => {
    const script = `source native/completion/fairground.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
      _fairground "$1" "\${@: -1}" "\${@: -2:1}"; echo "\${COMPREPLY[*]}"`;
    return spawnSync("bash", ["-c", script, "-", "build/native/bin/fairground", ...words], { cwd: root, encoding: "utf8" }).stdout.trim();
  };
  assert.equal(complete("c"), "compare check");
  assert.equal(complete("why", "--f"), "--fix");
  assert.equal(complete("run", "--policy", "h"), "hierarchy helm");
});

test("a spreadsheet's serial dates are not taken for seconds", () => {
  const words = "import - --policy capacity --nodes cpu=4";
  const trace = "name,at,cpu\na,46082.375,1\nb,46082.5,1\n";
  assert.match(fairground(words, trace).stderr, /spreadsheet's dates/);
  assert.equal(fairground(`${words} --columns name=name,at=at:s,cpu=cpu`, trace).status, 0);
});
