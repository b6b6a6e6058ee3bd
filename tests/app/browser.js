// The site in Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";

import { chromium } from "playwright-core";

import { Driver, root } from "./driver.js";

export async function serve(site = `${root}build/web/site`) {
  const options = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", site, "0"];
  const server = spawn("python", options, { stdio: ["ignore", "pipe", "ignore"] });
  const [greeting] = await once(server.stdout, "data");
  return { url: /http:[^)]+/.exec(greeting)[0], stop: () => server.kill() };
}

export async function startBrowser(site) {
  const { url, stop } = await serve(site);
  const browser = await chromium
    .launch({
      executablePath: process.env.FAIRGROUND_CHROMIUM,
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
    })
    .catch((error) => {
      stop();
      throw error;
    });
  const newProfile = (settings) => browser.newContext({ viewport: { width: 1440, height: 900 }, ...settings });
  return {
    url,
    newProfile,
    // Fails the test if the page throws, misuses WebGL, or asks another site for anything.
    async visit(t, settings) {
      const profile = await newProfile(settings);
      const faults = [];
      profile.on("weberror", (error) => faults.push(error.error()));
      profile.on("console", (message) => /INVALID_/.test(message.text()) && faults.push(message.text()));
      profile.on("request", (request) => request.url().includes(url) || faults.push(request.url()));
      t.after(async () => {
        await profile.close();
        assert.deepEqual(faults, []);
      });
      const page = await profile.newPage();
      await page.goto(url);
      await loaded(page);
      return { page, app: drive(page) };
    },
    async stop() {
      await browser.close();
      stop();
    },
  };
}

export const loaded = (page) => page.waitForFunction(() => "fairground" in globalThis);

export function drive(page) {
  return new Driver({
    inspect: () => page.evaluate(() => globalThis.fairground.inspect()),
    settle: () => page.waitForFunction(() => globalThis.fairground.resting()),
    point: (x, y) => page.mouse.move(x, y),
    async click(x, y) {
      await page.mouse.move(x, y);
      await page.mouse.click(x, y);
    },
    type: (text) => page.keyboard.type(text),
    async press(chord) {
      const keys = chord.split("+");
      for (const key of keys) await page.keyboard.down(key);
      for (const key of keys.toReversed()) await page.keyboard.up(key);
    },
    screenshot: (path) => page.screenshot({ path: `${path}.png` }),
  });
}

export const drop = (page, name, text) =>
  page.evaluate((file) => {
    const dataTransfer = new globalThis.DataTransfer();
    dataTransfer.items.add(new File([file.text], file.name));
    globalThis.dispatchEvent(new globalThis.DragEvent("drop", { dataTransfer }));
  }, { name, text });
