// The site in Chromium or Firefox.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";

import { chromium, firefox } from "playwright-core";

import { Driver, root } from "./driver.js";
import { startScreen } from "./screen.js";

const launchChromium = () =>
  chromium.launch({
    executablePath: process.env.FAIRGROUND_CHROMIUM,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
  });

// Without a screen it has no WebGL.
export async function launchFirefox() {
  const screen = await startScreen();
  const options = { channel: "moz-firefox", executablePath: process.env.FAIRGROUND_FIREFOX, headless: false, env: screen.env };
  const browser = await firefox.launch({ ...options, firefoxUserPrefs: { "webgl.force-enabled": true } }).catch(async (error) => {
    await screen.stop();
    throw error;
  });
  return browser.on("disconnected", screen.stop);
}

export async function startBrowser(site = `${root}build/web/site`, launch = launchChromium) {
  const options = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", site, "0"];
  const server = spawn("python", options, { stdio: ["ignore", "pipe", "ignore"] });
  const [greeting] = await once(server.stdout, "data");
  const url = /http:[^)]+/.exec(greeting)[0];
  const browser = await launch().catch((error) => {
    server.kill();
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
      profile.on("request", (request) => request.url().includes(url) || request.url().startsWith("data:") || faults.push(request.url()));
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
      server.kill();
    },
  };
}

export const loaded = (page) => page.waitForFunction(() => "fairground" in globalThis);

export function drive(page) {
  return new Driver({
    inspect: () => page.evaluate(() => globalThis.fairground.inspect()),
    settle: () => page.waitForFunction(() => globalThis.fairground.resting()),
    async click(x, y) {
      await page.mouse.move(x, y);
      await page.mouse.click(x, y);
    },
    type: (text) => page.keyboard.type(text),
    press: (key) => page.keyboard.press(key),
    screenshot: (path) => page.screenshot({ path: `${path}.png` }),
  });
}

export const drop = (page, name, text) =>
  page.evaluate((file) => {
    const dataTransfer = new globalThis.DataTransfer();
    dataTransfer.items.add(new File([file.text], file.name));
    globalThis.dispatchEvent(new globalThis.DragEvent("drop", { dataTransfer }));
  }, { name, text });
