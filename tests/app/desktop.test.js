import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { startDesktop } from "./desktop.js";
import { root } from "./driver.js";
import * as story from "./story.js";

async function open(t, ...files) {
  const desktop = await startDesktop();
  t.after(desktop.stop);
  await desktop.launch(...files);
  return desktop;
}

test("on the desktop, a starved queue is built, explained and mended, and survives a crash", async (t) => {
  const desktop = await open(t);
  const app = desktop.driver;
  await story.buildFromNothing(app);
  await story.seeReclaimFail(app);
  await app.screenshot("desktop-reclaim-fails");
  await story.letTrainBeEvicted(app);
  await story.undoAndRedo(app);
  await story.mistypeTheSource(app);
  await desktop.launch();
  await story.findWorkRestored(app);
});

test("a file named at the start is opened, and a bad one leaves the last scenario", async (t) => {
  const desktop = await open(t, `${root}scenarios/06-refused-at-enqueue.yaml`);
  await desktop.driver.sees("top", /Refused at enqueue/);
  writeFileSync(`${desktop.folder}/bad.yaml`, "fairground: 1\npolicy: capcity\n");
  await desktop.launch("bad.yaml");
  await desktop.driver.sees("cluster", /bad\.yaml:2: .*Did you mean "capacity"\?/);
  assert.match(await desktop.driver.text("top"), /Refused at enqueue/);
});

test("on the desktop, a folder is opened, and a copied policy is pasted as its configuration", async (t) => {
  const desktop = await open(t);
  const app = desktop.driver;
  mkdirSync(`${desktop.folder}/manifests`);
  copyFileSync(`${root}tests/fixtures/workloads.yaml`, `${desktop.folder}/manifests/all.yaml`);
  await desktop.launch("manifests");
  await app.sees("cluster", /NO SCHEDULER CONFIGURATION/);
  await app.click("build/Policy");
  await app.click("build/Copy policy");
  await app.press("Control+v");
  await app.sees("cluster", /Import report\n.*SparkApplication \(1\)/s);
  await app.screenshot("desktop-import-report");
});

test("a link opens on the desktop at its moment, and a breakpoint stops the run", async (t) => {
  const words = ["link", `${root}scenarios/02-borrowed-gpus-come-back.yaml`, "--at", "11s"];
  const { driver } = await open(t, execFileSync(`${root}build/native/bin/fairground`, words, { encoding: "utf8" }).trim());
  await driver.sees("step", /CYCLE 12 /);
  await story.breakOnAnEviction(driver);
  await driver.press("Control+equal", "Control+equal");
  await driver.screenshot("desktop-journal");
});

test("a file that changes on disk is read again with the cursor kept, until something else is opened", async (t) => {
  const desktop = await open(t);
  const app = desktop.driver;
  const text = readFileSync(`${root}scenarios/01-borrowed-gpus-never-come-back.yaml`, "utf8");
  const save = (changed) => {
    writeFileSync(`${desktop.folder}/next`, changed);
    renameSync(`${desktop.folder}/next`, `${desktop.folder}/work.yaml`);
  };
  save(text);
  await desktop.launch("work.yaml");
  await app.press("n", "n", "n", "ArrowRight");
  const [place] = /CYCLE .* STEP \d+/.exec(await app.text("step"));
  save(text.replace("policy: capacity", "policy: capcity"));
  await app.sees("cluster", /work\.yaml:\d+: .*Did you mean "capacity"/);
  save(text.replace(/^title: .*/m, "title: 借来的显卡"));
  await app.sees("top", /借来的显卡/);
  await app.sees("cluster", /Reloaded/);
  await app.sees("step", new RegExp(place));
  await app.click("top/Scenario");
  await app.screenshot("desktop-reloaded");
  await app.click("top/New, empty");
  save(text);
  await app.press("k", "k", "k");
  assert.match(await app.text("top"), /Untitled/);
});
