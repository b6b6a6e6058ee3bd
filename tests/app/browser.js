// The site in Chromium.

import { spawn } from "node:child_process";
import { once } from "node:events";

import { chromium } from "playwright-core";

import { Driver, root } from "./driver.js";

export async function startBrowser(site = `${root}build/web/site`) {
  const options = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", site, "0"];
  const server = spawn("python", options, { stdio: ["ignore", "pipe", "ignore"] });
  const [greeting] = await once(server.stdout, "data");
  const url = /http:[^)]+/.exec(greeting)[0];
  const browser = await chromium
    .launch({
      executablePath: process.env.FAIRGROUND_CHROMIUM,
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
    })
    .catch((error) => {
      server.kill();
      throw error;
    });
  return {
    url,
    newProfile: (settings) => browser.newContext({ viewport: { width: 1440, height: 900 }, ...settings }),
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
