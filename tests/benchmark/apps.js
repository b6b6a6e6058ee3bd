// The part of tools/benchmark that times the JavaScript module, the browser app and the desktop app.

import { execFileSync, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { parseArgs } from "node:util";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { drive, loaded, startBrowser } from "../app/browser.js";
import { startDesktop } from "../app/desktop.js";
import { root, until } from "../app/driver.js";

const { values, positionals } = parseArgs({ options: { seed: { type: "string" } }, allowPositionals: true });
const seed = values.seed ?? randomInt(65536);
const chosen = positionals.slice(1);
const site = `${root}build/web/site`;
const folder = mkdtempSync(`${tmpdir()}/fairground-`);
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const ms = (time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;

function table(...titles) {
  row(...titles);
  console.log(`|${"---|".repeat(titles.length)}`);
}

function written(name, text) {
  writeFileSync(`${folder}/${name}`, text);
  return `${folder}/${name}`;
}

function generated(kind, nodes) {
  const env = { ...process.env, PYTHONPATH: `${root}tests:${root}tests/conformance` };
  return written(`${kind}.json`, execFileSync("python", ["-m", "benchmark", `--seed=${seed}`, "input", kind, String(nodes)], { env, maxBuffer: 1e9 }));
}

// Short jobs that come and go for days: over a million steps.
function longRun() {
  let state = Number(seed) + 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const jobs = Array.from({ length: 16_000 }, (_, i) => `  - {name: j${i}, at: ${i * 30 + below(20)}s, queue: q${below(4)}, pods: ${8 + below(16)}, min: 1, requests: {cpu: 1}, duration: ${20 + below(90)}s}\n`);
  const queues = [0, 1, 2, 3].map((i) => `{name: q${i}, deserved: {cpu: 32}}`);
  return written("long-run.yaml", `fairground: 1\npolicy: capacity\nnodes: [{name: node, count: 8, size: {cpu: 16}}]\nqueues: [${queues}]\njobs:\n${jobs.join("")}`);
}

async function leastOf(times, measure) {
  let least = Infinity;
  for (let i = 0; i < times; ++i) least = Math.min(least, await measure(i));
  return least;
}

async function timeOf(action) {
  const started = performance.now();
  await action();
  return performance.now() - started;
}

async function module() {
  const engine = await (await import(`${site}/embed/engine.js`)).default();
  table("Call", "Input", "Native", "WebAssembly", "Ratio");
  async function beside(name, input, words, call) {
    const text = readFileSync(input, "utf8");
    const native = await leastOf(3, () => timeOf(() => spawnSync(`${root}build/native/bin/fairground`, [...words, "-o", "json"], { stdio: "ignore" })));
    const web = await leastOf(3, () => timeOf(() => call(text)));
    row(name, input.replace(/.*\/|\.\w+$/g, ""), ms(native), ms(web), (web / native).toFixed(2));
  }
  for (const kind of ["volcano-allocate", "volcano-reclaim", "volcano-all-sizes", "volcano-affinity", "yunikorn-scale", "yunikorn-deep-tree"]) {
    const input = generated(kind, 300);
    await beside("run", input, ["run", input, "--steps", "--status"], (text) => engine.run(text));
  }
  const input = generated("volcano-tiny-jobs", 300);
  await beside("compare", input, ["compare", input, input], (text) => engine.compare(text, text, ""));
  const small = `${root}scenarios/02-borrowed-gpus-come-back.yaml`;
  await beside("check", small, ["check", small, "--seeds=3000"], (text) => engine.check(text, 1, 3000));
}

async function visit() {
  const browser = await startBrowser();
  const files = new Set();
  const usable = await leastOf(3, async () => {
    const profile = await browser.newProfile();
    const page = await profile.newPage();
    page.on("request", (request) => files.add(request.url().replace(browser.url, "") || "index.html"));
    await page.goto(browser.url);
    await page.locator("#step:not(:empty)").waitFor({ state: "attached" });
    const time = await page.evaluate(() => performance.now());
    await profile.close();
    return time;
  });
  await browser.stop();
  const size = (compress) => `${([...files].reduce((sum, name) => sum + compress(readFileSync(`${site}/${name}`)).length, 0) / 1e6).toFixed(2)} MB`;
  table("Files", "Gzip", "Brotli", "First frame");
  row(files.size, size((bytes) => gzipSync(bytes, { level: 9 })), size(brotliCompressSync), ms(usable));
}

const SHELLS = {
  async browser() {
    const browser = await startBrowser();
    let page;
    return {
      async open(file) {
        await page?.context().close();
        page = await (await browser.newProfile()).newPage();
        page.setDefaultTimeout(200_000);
        await page.goto(browser.url);
        await loaded(page);
        const app = drive(page);
        const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.click("top/Open")]);
        const time = await timeOf(async () => {
          await chooser.setFiles(file);
          await until(() => "the file", async () => !/never come back/.test(await app.text("top")));
          await app.shell.settle();
        });
        return { app, time };
      },
      memory: async () => `${((await page.evaluate(() => globalThis.fairground.memory())) / 1e6).toFixed(0)} MB`,
      stop: browser.stop,
    };
  },
  async desktop() {
    let desktop;
    return {
      async open(file) {
        // Afresh, or it would first restore the last input from its autosave.
        await desktop?.stop();
        desktop = await startDesktop();
        return { time: await timeOf(() => desktop.launch(file)), app: desktop.driver };
      },
      memory: () => "",
      stop: () => desktop.stop(),
    };
  },
};

async function longestFrame(app, action) {
  await action();
  await app.shell.settle();
  return (await app.shell.inspect()).microseconds / 1000;
}

async function lessons() {
  table("App", "Slowest edit of a lesson");
  for (const [name, start] of Object.entries(SHELLS)) {
    const shell = await start();
    let slowest = 0;
    for (const lesson of readdirSync(`${root}scenarios`).filter((file) => file.startsWith("lesson-"))) {
      const { app } = await shell.open(`${root}scenarios/${lesson}`);
      await app.click("submit/Submit");
      slowest = Math.max(slowest, await leastOf(3, (i) => longestFrame(app, () => app.shell.press(i % 2 ? "Control+y" : "Control+z"))));
    }
    await shell.stop();
    row(name, ms(slowest));
  }
}

const TABS = ["step/Journal", "step/Why", "step/Compare", "step/Check", "step/Step", "build/Jobs", "build/Nodes", "build/Policy", "build/Source", "build/Queues"];

async function large() {
  table("Input", "App", "Opens in", "Frame", "Step", "Seek", "Slowest tab", "Memory", "Edit", "Memory after");
  const inputs = [generated("volcano-reclaim", 100), longRun(), generated("volcano-full-size", 5000), generated("yunikorn-full-size", 5000)];
  for (const [name, start] of Object.entries(SHELLS)) {
    const shell = await start();
    for (const input of inputs) {
      const label = input.replace(/.*\/|\.\w+$/g, "");
      const { app, time } = await shell.open(input);
      let seek = 0;
      for (const across of [0.83, 0.02, 0.41, 0.67, 0.13]) seek = Math.max(seek, await longestFrame(app, async () => app.shell.click(...(await app.pointOf("transport/Timeline", across)))));
      const step = await leastOf(3, () => longestFrame(app, () => app.shell.press("ArrowLeft")));
      const frame = await leastOf(3, (i) => longestFrame(app, () => app.shell.point(700 + i, 20)));
      await app.screenshot(`benchmark-${name}-${label}`);
      const press = (control) => longestFrame(app, async () => app.shell.click(...(await app.pointOf(control))));
      const tabs = [];
      for (const tab of TABS) tabs.push({ tab: tab.split("/")[1], time: await press(tab) });
      const slowest = tabs.reduce((left, right) => (right.time > left.time ? right : left));
      const memory = await shell.memory();
      const edit = await press("submit/Submit");
      row(label, name, ms(time), ms(frame), ms(step), ms(seek), `${slowest.tab}, ${ms(slowest.time)}`, memory, ms(edit), await shell.memory());
    }
    await shell.stop();
  }
}

const PARTS = { module, visit, lessons, large };
console.log(`Seed ${seed}`);
try {
  for (const name of chosen.length > 0 ? chosen : Object.keys(PARTS)) {
    console.log(`\n## ${name}\n`);
    await PARTS[name]();
  }
} finally {
  rmSync(folder, { recursive: true });
}
