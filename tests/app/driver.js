// Works the app as a person would, with the pointer and the keys. The app says where its controls are and what it shows.

import { mkdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../", import.meta.url));

export const codeBlocks = (page, language) =>
  [...readFileSync(`${root}docs/${page}`, "utf8").matchAll(/^```(\w+)\n([^]*?)^```/gm)].filter((block) => block[1] === language).map((block) => block[2]);

const PATIENCE_MS = 60_000;

export async function until(what, find) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(25)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${await what()}`);
}

export class Driver {
  // `shell` has inspect, settle, point, click, type, press and screenshot.
  constructor(shell) {
    this.shell = shell;
  }

  async text(panel) {
    return ((await this.shell.inspect()).texts[panel] ?? []).join("\n");
  }

  async sees(panel, pattern) {
    await until(
      async () => `${pattern} in ${panel}, which shows:\n${await this.text(panel)}`,
      async () => pattern.test(await this.text(panel)),
    );
  }

  // `across` is a part of the control's width.
  async pointOf(control, across = 0.5) {
    const controls = async () => (await this.shell.inspect()).controls;
    const [left, top, right, bottom] = await until(
      async () => `${control} among ${Object.keys(await controls()).join(", ")}`,
      async () => (await controls())[control],
    );
    return [Math.round(left + (right - left) * across), Math.round((top + bottom) / 2)];
  }

  async click(control, across) {
    await this.shell.click(...(await this.pointOf(control, across)));
    await this.shell.settle();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.shell.press(key);
      await this.shell.settle();
    }
  }

  async type(text) {
    await this.shell.type(text);
    await this.shell.settle();
  }

  async fill(control, text) {
    await this.click(control);
    await this.type(text);
    await this.press("Enter");
  }

  async tabTo(control) {
    for (let presses = 0; presses < 80; ++presses) {
      if ((await this.shell.inspect()).focus === control) return;
      await this.shell.press("Tab");
      // Each look is a frame: for the press, for the focus to move, and for the panel to scroll.
      for (let frame = 0; frame < 3; ++frame) await this.shell.inspect();
    }
    throw new Error(`Tab never reaches ${control}`);
  }

  async stepTo(pattern) {
    for (let steps = 0; steps < 60; ++steps) {
      if (pattern.test(await this.text("step"))) return;
      await this.press("ArrowRight");
    }
    await this.screenshot("failure");
    throw new Error(`No step says ${pattern}`);
  }

  async screenshot(name) {
    mkdirSync(`${root}build/screenshots`, { recursive: true });
    await this.shell.screenshot(`${root}build/screenshots/${name}`);
  }
}
