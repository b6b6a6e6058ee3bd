import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { drop, loaded } from "./browser.js";
import { root } from "./driver.js";
import { visitInFirefox } from "./firefox.js";
import * as story from "./story.js";

test("in Firefox, a starved queue is built, explained and mended, and survives a reload", async (t) => {
  const { page, app } = await visitInFirefox(t);
  await story.buildFromNothing(app);
  await story.seeReclaimFail(app);
  await story.letTrainBeEvicted(app);
  await story.undoAndRedo(app);
  await story.mistypeTheSource(app);
  await page.reload();
  await loaded(page);
  await story.findWorkRestored(app);
});

test("Firefox shows Chinese, copies and pastes, gets its graphics back, and gives the native journal", async (t) => {
  const { page, app } = await visitInFirefox(t);
  await drop(page, "队列.yaml", story.inChinese);
  await app.sees("top", /借来的显卡/);
  await app.click("top/Share");
  await app.click("top/Copy a link");
  await app.press("Control+z");
  await app.sees("top", /never come back/);
  await app.press("Control+v");
  await app.sees("top", /借来的显卡/);
  await story.loseTheGraphics(page, app);
  await app.screenshot("firefox");
  const words = ["run", "-", "--steps", "--status", "--output", "json"];
  const native = execFileSync(`${root}build/native/bin/fairground`, words, { input: story.inChinese, encoding: "utf8" });
  assert.equal(await page.evaluate((text) => globalThis.fairground.run(text), story.inChinese), native);
});
