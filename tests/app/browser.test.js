import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";

import { parse } from "yaml";

import { drive, drop, loaded, startBrowser } from "./browser.js";
import { root } from "./driver.js";
import * as story from "./story.js";

const browser = await startBrowser();
after(browser.stop);
const { visit } = browser;

async function openFile(page, app, name, text) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.click("top/Open")]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

const fixture = (name) => readFileSync(`${root}tests/fixtures/${name}`, "utf8");

test("in the browser, a starved queue is built, explained and mended, and survives a reload", async (t) => {
  const { page, app } = await visit(t);
  await story.buildFromNothing(app);
  await story.seeReclaimFail(app);
  await app.screenshot("browser-reclaim-fails");
  await story.letTrainBeEvicted(app);
  await app.screenshot("browser-mended");
  await story.undoAndRedo(app);
  await story.mistypeTheSource(app);
  await app.screenshot("browser-source");
  await page.reload();
  await loaded(page);
  await story.findWorkRestored(app);
});

test("WebAssembly and native give byte-identical journals", async (t) => {
  const { page } = await visit(t);
  const gallery = readdirSync(`${root}scenarios`).map((name) => readFileSync(`${root}scenarios/${name}`, "utf8"));
  const seeded = gallery.map((text) => `${text}seed: 7\n`.replace(/^expect:\n( .*\n)+/m, ""));
  for (const input of [...gallery, ...seeded, fixture("every-field.yaml"), fixture("manifests.yaml"), fixture("yunikorn.yaml"), fixture("controllers.yaml"), fixture("dump.yaml")]) {
    const words = ["run", "-", "--steps", "--status", "--output", "json"];
    const native = execFileSync(`${root}build/native/bin/fairground`, words, { input, encoding: "utf8", maxBuffer: 1e8 });
    assert.match(native, /"steps"/);
    assert.equal(await page.evaluate((text) => globalThis.fairground.run(text), input), native);
  }
});

test("a starved job is asked about, mended with Try, and compared with how it was", async (t) => {
  const { page, app } = await visit(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await app.press("End");
  await app.click("cluster/Why team-b");
  await app.sees("step", /What team-b may have[^]*Its deserved is set to 5 GPU/);
  await app.screenshot("browser-why-queue");
  await app.click("step/Compare");
  await app.click("step/Pin this run");
  await app.click("cluster/Why eval");
  await app.sees("step", /Why eval waits[^]*protected \(preemptable: false\)/);
  await app.click("step/Find fixes");
  await app.sees("step", /Under each of these[^]*Let the pods of train be evicted/);
  await app.screenshot("browser-why");
  await app.click("step/Copy as Markdown");
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^### Why eval waits[^]*```yaml/);
  await app.click("step/Try 1");
  await story.seeBothAtTheirShare(app);
  await app.click("step/Compare");
  await app.sees("step", /The first decision that differs: present evicts/);
  await app.screenshot("browser-compare");
  await app.press("Control+z");
  await app.sees("cluster", /is owed 5/);
});

test("check finds a starved queue by itself, and the finding opens", async (t) => {
  const { app } = await visit(t);
  await app.click("step/Check");
  await app.click("step/Search");
  await app.sees("step", /Found \d+ ways to break a promise, in 1000 workloads[^]*non-preemptable pods that borrow/);
  await app.screenshot("browser-check");
  await app.click("step/Open finding 1");
  await app.sees("step", /Why job-\d waits/);
  await app.press("Control+z");
  await app.sees("cluster", /train/);
});

test("scripts get the command line's answers", async (t) => {
  const { page } = await visit(t);
  const input = readFileSync(`${root}scenarios/01-borrowed-gpus-never-come-back.yaml`, "utf8");
  const native = (...words) => spawnSync(`${root}build/native/bin/fairground`, [...words, "-", "-o", "json"], { input, encoding: "utf8" }).stdout;
  const ask = (name, ...words) => page.evaluate(([own, given]) => globalThis.fairground[own](...given), [name, words]);
  assert.equal(await ask("why", input, "eval", { fix: true }), native("why", "eval", "--fix"));
  assert.equal(await ask("check", input, { seeds: [1, 100] }), native("check", "--seeds", "100"));
  assert.equal(JSON.parse(await ask("compare", input, input.replace("preemptable: false", "preemptable: true"))).partsAt, 11);
  await assert.rejects(ask("why", input, "nobody"), /There is no job, pod or queue "nobody"/);
});

test("a link opens at its step, runs the same natively, and leaves the visitor's work alone", async (t) => {
  const { page, app } = await visit(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await app.press("n", "n", "ArrowRight");
  const step = await app.text("step");
  await app.click("top/Share");
  await app.click("top/Copy a link");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const words = ["run", link, "--steps", "--status", "--output", "json"];
  const source = readFileSync(`${root}scenarios/01-borrowed-gpus-never-come-back.yaml`, "utf8");
  assert.equal(execFileSync(`${root}build/native/bin/fairground`, words, { encoding: "utf8" }), await page.evaluate((text) => globalThis.fairground.run(text), source));

  await openFile(page, app, "own.yaml", "fairground: 1\npolicy: capacity\ntitle: My own work\n");
  await app.sees("top", /My own work/);
  const openTab = async (address) => {
    const tab = await page.context().newPage();
    await tab.goto(address);
    await loaded(tab);
    return drive(tab);
  };
  const linked = await openTab(link);
  assert.equal(await linked.text("step"), step);
  await linked.press("End");
  const damaged = await openTab(link.slice(0, -20));
  await damaged.sees("cluster", /This link is damaged/);
  await damaged.sees("top", /My own work/);
});

test("the journal is searched, a breakpoint stops the run, and the trace is the command line's", async (t) => {
  const { page, app } = await visit(t);
  await app.click("top/Scenario");
  await app.click("top/Borrowed GPUs that come back");
  await story.breakOnAnEviction(app);
  await app.screenshot("browser-journal");
  const [download] = await Promise.all([page.waitForEvent("download"), app.click("step/Save for Perfetto")]);
  const words = ["run", `${root}scenarios/02-borrowed-gpus-come-back.yaml`, "--output", "perfetto"];
  assert.equal(readFileSync(await download.path(), "utf8"), execFileSync(`${root}build/native/bin/fairground`, words, { encoding: "utf8" }));
});

test("a large cluster shows progress, lists its queues, and search finds any pod", async (t) => {
  const { page, app } = await visit(t);
  const queues = Array.from({ length: 40 }, (_, i) => `{name: q${i}, deserved: {cpu: 600}}`);
  const jobs = queues.map((_, i) => `{name: job${i}, queue: q${i}, pods: 520, min: 1, requests: {cpu: 1}}`);
  await drop(page, "large.yaml", `fairground: 1\npolicy: capacity\nnodes: [{name: n, count: 400, size: {cpu: 60}}]\nqueues: [${queues}]\njobs: [${jobs}]\n`);
  await page.waitForFunction(() => globalThis.fairground.inspect().texts.cluster.includes("Scheduling the first cycle…"));
  await app.sees("cluster", /q0\nuses 0/);
  await app.press("End");
  await app.click("step/Why");
  await app.click("step/Ask about");
  await app.click("step/Name");
  await app.type("job37-worker-519");
  await app.screenshot("browser-search");
  await app.click("step/job37-worker-519");
  await app.sees("step", /Why job37-worker-519 is on n-/);
  await app.sees("cluster", /\nq37\nuses 520/);
  await app.screenshot("browser-large");
});

test("every lesson can be finished", async (t) => {
  const { app } = await visit(t, { viewport: { width: 1280, height: 720 } });
  const lessons = readdirSync(`${root}scenarios`).filter((name) => name.startsWith("lesson-"));
  await app.click("top/Lessons");
  await app.click("top/Weights and water-filling");
  for (const name of lessons) {
    for (const page of parse(readFileSync(`${root}scenarios/${name}`, "utf8")).lesson) {
      assert.ok((await app.text("cluster")).includes(page.say), `${name}: ${page.say}`);
      if (page.choices) {
        await app.sees("transport", /once you have made your prediction/);
        await app.click(`cluster/Choice ${page.answer}`);
        await app.sees("cluster", /Right\./);
        if (name.includes("reclaim")) await app.screenshot("browser-lesson");
      }
      if (!page.goal) await app.click("cluster/Next page");
    }
    await app.sees("cluster", /Not yet/);
    await app.click("cluster/Show a solution");
    await app.sees("cluster", /Solved\./);
    if (name !== lessons.at(-1)) await app.click("cluster/Next lesson");
  }
});

test("keys step by decision, action and cycle, and play", async (t) => {
  const { page, app } = await visit(t, { colorScheme: "dark", deviceScaleFactor: 2 });
  await app.press("ArrowRight");
  await app.sees("step", /CYCLE 1 · STEP 2 OF/);
  await app.press("Shift+ArrowRight");
  await app.sees("step", /CYCLE 1 · ENQUEUE/);
  await app.press("ArrowDown", "ArrowDown");
  await app.sees("step", /CYCLE 2 · STEP (\d+) OF \1\b/);
  await app.press("Home", "n");
  await app.sees("step", /Enqueue admits train/);
  await app.press("Home");
  await page.keyboard.press("Space");
  await app.sees("step", /STEP ([3-9]) OF/);
  await app.click("transport/Timeline", 0.9);
  await app.sees("step", /Every cycle from 00:11 to 00:\d\d decides the same/);
  await app.screenshot("browser-dark");
});

test("the policy form changes the run, and what is saved runs the same on the command line", async (t) => {
  const { page, app } = await visit(t);
  await app.click("top/Scenario");
  await app.click("top/Borrowed GPUs that come back");
  await app.press("End");
  await story.seeBothAtTheirShare(app);
  await app.click("build/Policy");
  await app.click("build/Remove reclaim");
  await app.sees("cluster", /is owed 5/);
  await app.screenshot("browser-policy");
  const [download] = await Promise.all([page.waitForEvent("download"), app.click("top/Save")]);
  assert.equal(download.suggestedFilename(), "borrowed-gpus-that-come-back.yaml");
  const path = await download.path();
  assert.throws(
    () => execFileSync(`${root}build/native/bin/fairground`, ["run", path], { encoding: "utf8" }),
    (error) => error.status === 1 && /running is 0, not 5/.test(error.stdout),
  );
});

test("queues can be nested, renamed and removed", async (t) => {
  const { app } = await visit(t);
  await app.click("build/Policy");
  await app.click("build/Preset");
  await app.click("build/hierarchy");
  await app.click("build/Queues");
  await app.click("build/Add queue");
  await app.fill("build/Name", "lab");
  await app.fill("build/Deserved", "5 GPU");
  await app.click("build/team-a");
  await app.click("build/Parent");
  await app.click("build/lab");
  await app.press("End");
  await app.sees("cluster", /lab\nuses 10 · deserves 5 · borrows 5/);
  await app.screenshot("browser-nested");
  await app.click("build/Remove queue");
  await app.sees("build", /team-a still has 1 job/);
  await app.click("build/lab");
  await app.click("build/Remove queue");
  assert.doesNotMatch(await app.text("cluster"), /lab/);
});

test("manifests without a configuration are not run under a guess", async (t) => {
  const { page, app } = await visit(t);
  await openFile(page, app, "dump.yaml", fixture("manifests.yaml").split("---\n").slice(1).join("---\n"));
  await app.sees("cluster", /NO SCHEDULER CONFIGURATION/);
  await app.screenshot("browser-no-policy");
  await app.click("cluster/capacity");
  await app.sees("cluster", /worker-1/);
});

test("a bug report is pasted with Ctrl+V, given nodes, stepped through and shared without its names", async (t) => {
  const { page, app } = await visit(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await app.click("top/Scenario");
  await app.click("top/Bring your own cluster");
  await app.click("cluster/Copy the command");
  await app.screenshot("browser-invitation");
  assert.ok(readFileSync(`${root}README.md`, "utf8").includes(await clipboard()));

  await page.evaluate((text) => navigator.clipboard.writeText(text), fixture("report.md"));
  await app.press("Control+v");
  await app.sees("cluster", /IT HAS NO NODES/);
  await app.fill("cluster/Node line", "2x cpu=8,tpu=4");
  await app.sees("cluster", /Kubernetes has no resource "tpu"/);
  await app.screenshot("browser-asks-for-nodes");
  await app.click("cluster/Node line");
  await app.press("Control+a");
  await app.type("2x cpu=8,nvidia.com/gpu=4");
  await app.click("cluster/Add these nodes");
  await app.sees("cluster", /Import report\n.*Deployment \(1\), Queue \(2\)/s);
  await app.click("cluster/Whole report");
  await app.sees("cluster", /A limit without a request/);
  await app.screenshot("browser-import-report");
  await app.click("cluster/Close report");
  await app.press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown");
  await app.stepTo(/sweep-r\d is picked for eviction/);
  await app.press("End");
  await app.sees("cluster", /product\nuses 4/);

  await app.click("build/Copy queue");
  assert.match(await clipboard(), /kind: Queue\nmetadata:\n {2}name: lab/);
  await app.click("top/Share");
  await app.click("top/Anonymize");
  await app.screenshot("browser-share");
  const [download] = await Promise.all([page.waitForEvent("download"), app.click("top/Save manifests")]);
  const manifests = readFileSync(await download.path(), "utf8");
  assert.match(manifests, /kind: Deployment/);
  assert.doesNotMatch(manifests, /sweep|product|not-a-real-secret/);
});

test("dropped files join each other until they can run", async (t) => {
  const { page, app } = await visit(t);
  const [objects, policy] = fixture("dump.yaml").split("---\n");
  await drop(page, "dump.yaml", objects);
  await app.sees("cluster", /NO SCHEDULER CONFIGURATION/);
  await drop(page, "scheduler.conf", policy);
  await app.sees("cluster", /2026-05-01T09:10:10Z[^]*worker-1/);
});

test("a result that depends on luck says so, and each outcome can be viewed", async (t) => {
  const { page, app } = await visit(t);
  await openFile(page, app, "luck.yaml", fixture("luck.yaml"));
  await app.sees("step", /THIS DEPENDS ON LUCK\n.*can end in 2 ways/);
  await app.press("End");
  const waitsAtFirst = /Waiting: \nlarge/.test(await app.text("cluster"));
  await app.click("step/Outcome 2");
  await app.screenshot("browser-luck");
  assert.equal(/Waiting: \nlarge/.test(await app.text("cluster")), !waitsAtFirst);
});

test("the scheduler's name leads to the page on fidelity", async (t) => {
  const { page, app } = await visit(t, { viewport: { width: 420, height: 800 } });
  await app.press("End");
  await app.screenshot("browser-narrow");
  await app.click("top/Scheduler");
  const [popup] = await Promise.all([page.context().waitForEvent("page"), app.click("top/How faithful is it?")]);
  assert.match(await popup.textContent("body"), /v1\.15\.1/);
});

test("users' text stays text", async (t) => {
  const { page, app } = await visit(t);
  const title = "%s%n ##id <img src=x onerror=alert(1)>";
  await openFile(page, app, "odd.yaml", `fairground: 1\npolicy: capacity\ntitle: "${title}"\n`);
  await app.sees("top", /%s%n ##id <img src=x onerror=alert\(1\)>/);
  assert.equal(await page.locator("img").count(), 0);
});

test("under YuniKorn a quota is lowered with the mouse, counts down, and its evictions can be stepped through", async (t) => {
  const { page, app } = await visit(t);
  const scenario = `fairground: 1
policy: capacity
nodes: [{name: gpu, size: {gpu: 12}}]
queues: [{name: lab, weight: 2, capability: {gpu: 12}}]
jobs:
  - {name: big, queue: lab, requests: {gpu: 6}}
  - {name: small, queue: lab, pods: 3, min: 1, requests: {gpu: 2}}
`;
  await openFile(page, app, "lab.yaml", scenario);
  await app.sees("cluster", /lab\nuses 0/);
  await app.click("top/Scheduler");
  await app.click("top/Switch to YuniKorn");
  await app.sees("step", /Queue lab, weight\. YuniKorn has no counterpart/);

  await app.click("build/Policy");
  await app.click("build/Enforce max");
  await app.fill("build/Quota delay", "20");
  await app.click("build/Queues");
  await app.click("transport/Timeline", 0.6);
  await app.click("build/From now");
  await app.fill("build/Max", "7 GPU");
  await app.stepTo(/root\.lab is above its max\. Unless that ends, YuniKorn evicts at 00:2\d/);
  await app.sees("cluster", /evicts in 20s\nuses 12 · 5 over max/);
  await app.click("transport/Timeline", 0.15);
  await app.sees("transport", /root\.lab evicts in \d+s/);
  await app.screenshot("browser-quota-countdown");

  await app.stepTo(/5 GPU may be preempted[^]*Used 12 GPU, less 0 already being preempted, less max 7, leaves 5/);
  await app.screenshot("browser-quota-amount");
  await app.stepTo(/evicts small-worker-0 from root\.lab[^]*That makes 2 GPU, of the 5/);
  await app.stepTo(/skips big-worker-0: 6 GPU is more than the 3 left/);
  await app.stepTo(/evicts small-worker-1[^]*That makes 4 GPU/);
  await app.screenshot("browser-quota-victim");
  await app.stepTo(/root\.lab stays above its max/);
  await app.press("End");
  await app.sees("cluster", /uses 8 · 1 over max/);
});
