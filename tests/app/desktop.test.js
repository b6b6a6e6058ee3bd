import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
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
