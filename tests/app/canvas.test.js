// The canvas among the browser's own ways: keys, fingers, zoom, fonts and graphics.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { drop, loaded, startBrowser } from "./browser.js";
import { until } from "./driver.js";
import * as story from "./story.js";

const browser = await startBrowser();
after(browser.stop);
const { visit } = browser;

test("the keyboard alone edits a job, asks why, and goes back to stepping", async (t) => {
  const { page, app } = await visit(t, { viewport: { width: 1280, height: 600 } });
  await app.tabTo("top/Scenario");
  await app.press("Enter");
  await app.tabTo("top/Borrowed GPUs that come back");
  await app.press("Enter");
  await app.sees("top", /^Fairground\nBorrowed GPUs that come back/);
  await app.tabTo("build/Deserved");
  await app.type("7 GPU");
  await app.tabTo("cluster/Why team-a");
  await app.screenshot("browser-focus");
  await app.press("Enter");
  await app.sees("step", /Its deserved is set to 7 GPU/);
  await app.tabTo("build/Source");
  await app.press("Enter");
  await app.tabTo("build/Text");
  await app.press("Enter");
  await app.type("# by keys\n");
  await app.sees("build", /# by keys\n/);
  await app.press("Escape", "Escape", "End");
  assert.match(await page.locator("[aria-live]").textContent(), /cycle/i);
  assert.doesNotMatch(await app.text("transport"), /^00:00$/m);
});

test("a finger taps, scrolls and scrubs at 360 pixels and a ratio of 3", async (t) => {
  const { page, app } = await visit(t, { viewport: { width: 360, height: 640 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true });
  const fingers = await page.context().newCDPSession(page);
  async function swipe([x, y], across, down) {
    await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    for (const part of [0.3, 0.6, 1]) {
      await fingers.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + across * part, y: y + down * part }] });
      await app.shell.inspect();
    }
    await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await app.shell.settle();
  }
  assert.equal(await page.locator("canvas").getAttribute("width"), "1080");
  await page.touchscreen.tap(...(await app.pointOf("transport/Next change")));
  await page.locator("[aria-live]", { hasText: "train" }).waitFor({ state: "attached" });
  const start = await app.pointOf("cluster/Why team-a");
  await swipe(start, 0, -60);
  assert.ok(Math.abs((await app.pointOf("cluster/Why team-a"))[1] - (start[1] - 60)) < 3);
  await swipe(await app.pointOf("transport/Timeline", 0.1), 200, 0);
  await app.sees("cluster", /is owed 5/);
  await app.screenshot("browser-phone");
});

test("bold text is drawn at the screen's own density", async (t) => {
  const { page, app } = await visit(t, { viewport: { width: 360, height: 640 }, deviceScaleFactor: 3 });
  const [x, y] = await app.pointOf("top/Cluster");
  const picture = await page.screenshot({ clip: { x: x - 15, y: y - 6, width: 30, height: 10 } });
  const steepest = await page.evaluate(async (bytes) => {
    const image = await globalThis.createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new globalThis.OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const reds = canvas.getImageData(0, 0, image.width, image.height).data.filter((_, i) => i % 4 === 0);
    return Math.max(...reds.map((red, i) => (i % image.width ? Math.abs(red - reds[i - 1]) : 0)));
  }, [...picture]);
  // A glyph that is stretched threefold changes by at most a third from one pixel to the next.
  assert.ok(steepest > 255 / 2, `the steepest edge is ${steepest}`);
});

test("the canvas stays sharp through one zoom after another", async (t) => {
  const { page, app } = await visit(t);
  const screen = await page.context().newCDPSession(page);
  for (const ratio of [1.5, 2, 1.25]) {
    await screen.send("Emulation.setDeviceMetricsOverride", { width: 1200 / ratio, height: 900 / ratio, deviceScaleFactor: ratio, mobile: false });
    await app.shell.settle();
    await page.waitForFunction((shown) => {
      const canvas = globalThis.document.querySelector("canvas");
      return canvas.width === 1200 && canvas.clientWidth === shown;
    }, 1200 / ratio);
    await app.click("transport/Step");
  }
  await app.sees("step", /STEP 4 OF/);
});

test("Chinese is typed through an input method, and only then is its font fetched", async (t) => {
  const { page, app } = await visit(t);
  const fetched = () => page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".ttf")).length);
  await app.click("build/Name");
  assert.equal(await fetched(), 0);
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send("Input.imeSetComposition", { text: "xunlian", selectionStart: 7, selectionEnd: 7 });
  await keyboard.send("Input.insertText", { text: "训练" });
  await app.sees("build", /Name: 训练\n/);
  await until(() => "the font", fetched);
  await drop(page, "队列.yaml", story.inChinese);
  await app.click("build/Source");
  await app.sees("top", /借来的显卡/);
  await app.screenshot("browser-chinese");
  assert.equal(await fetched(), 1);
});

test("pods move to their nodes, unless the system asks for less motion", async (t) => {
  const { page, app } = await visit(t);
  const movesAfterAStep = async () => {
    await app.press("Home", "n");
    // In one go, so that no frame passes unseen.
    return page.evaluate(() => {
      for (const type of ["keydown", "keyup"]) globalThis.dispatchEvent(new globalThis.KeyboardEvent(type, { keyCode: 35 }));
      return Array.from({ length: 3 }, () => globalThis.fairground.inspect().texts.motion).some(Boolean);
    });
  };
  assert.equal(await movesAfterAStep(), true);
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await movesAfterAStep(), false);
});

test("a term explains itself wherever it stands", async (t) => {
  const { page, app } = await visit(t);
  await app.press("End");
  const [x, y] = await app.pointOf("cluster/Why team-a", 1);
  await page.mouse.move(x + 100, y);
  await app.sees("term", /^deserve\w*\nWhat it may take back/);
  await app.screenshot("browser-term");
});

test("the picture comes back after the graphics were lost", async (t) => {
  const { page, app } = await visit(t);
  await story.loseTheGraphics(page, app);
});

test("a bar shows the download, and a browser without WebGL is told so", async (t) => {
  const profile = await browser.newProfile();
  t.after(() => profile.close());
  const page = await profile.newPage();
  await page.goto(browser.url);
  await loaded(page);
  assert.equal(await page.locator("progress").evaluate((bar) => bar.position), 1);
  await page.addInitScript(() => (globalThis.HTMLCanvasElement.prototype.getContext = () => null));
  await page.reload();
  await page.getByText("Fairground needs WebGL 2").waitFor();
});
