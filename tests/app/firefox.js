// The site in a stock Firefox, which Puppeteer can drive and Playwright cannot.

import assert from "node:assert/strict";

import puppeteer from "puppeteer-core";

import { drive, loaded, serve } from "./browser.js";
import { startScreen } from "./screen.js";

export async function visitInFirefox(t) {
  const server = await serve();
  const screen = await startScreen("1600x1100"); // without one it has no WebGL
  const faults = [];
  const launching = puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FAIRGROUND_FIREFOX,
    headless: false,
    env: screen.env,
    defaultViewport: { width: 1440, height: 900 },
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  t.after(async () => {
    server.stop();
    await launching.then((browser) => browser.close()).finally(screen.stop);
    assert.deepEqual(faults, []);
  });
  const page = await (await launching).newPage();
  page.on("pageerror", (error) => faults.push(error));
  await page.goto(server.url);
  await loaded(page);
  return { page, app: drive(page) };
}
