// The npm package, installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";

import { startBrowser } from "./browser.js";
import { codeBlocks, root } from "./driver.js";

const site = mkdtempSync(`${tmpdir()}/fairground-`);
const folder = `${site}/docs`;
const inFolder = (command, ...words) => execFileSync(command, words, { cwd: folder, encoding: "utf8" });
mkdirSync(folder);
writeFileSync(`${folder}/package.json`, '{"type": "module"}');
inFolder("npm", "install", "--offline", "--no-audit", "--silent", inFolder("npm", "pack", "--silent", `${root}build/web/site/embed`).trim());
copyFileSync(`${root}scenarios/01-borrowed-gpus-never-come-back.yaml`, `${folder}/starved.yaml`);

const browser = await startBrowser(site);
after(async () => {
  await browser.stop();
  rmSync(site, { recursive: true });
});

test("Node imports the module, whose types check", () => {
  const script = `
    import { check, compare, run, why } from "fairground";
    /** @param {string} text */
    export async function ask(text) {
      return [
        (await run(text)).jobs.map((job) => job.running).sort(),
        (await why(text, "eval", { fix: true })).fixes?.[0].edits,
        (await compare(text, text)).partsAt,
        (await check(text, { seeds: [1, 20] })).tried,
        await run("fairground: 7").catch((error) => error instanceof Error),
      ];
    }`;
  writeFileSync(`${folder}/ask.js`, script);
  inFolder(`${root}node_modules/.bin/tsc`, "--strict", "--allowJs", "--checkJs", "--noEmit", "--module", "nodenext", "ask.js");
  const main = `import { ask } from "./ask.js"; import fs from "fs"; console.log(JSON.stringify(await ask(fs.readFileSync("starved.yaml", "utf8"))))`;
  assert.deepEqual(JSON.parse(inFolder("node", "--input-type=module", "--eval", main)), [[0, 10], ["Let the pods of train be evicted"], null, 20, true]);
});

test("figures load lazily with one download, under a sub-path and in an iframe, and leave scrolling alone", async (t) => {
  const link = inFolder(`${root}build/native/bin/fairground`, "link", `${root}scenarios/02-borrowed-gpus-come-back.yaml`).trim();
  writeFileSync(
    `${folder}/index.html`,
    `<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark">
    <script type="module" src="node_modules/fairground/player.js"></script>
    <h1>Queues</h1><svg height="1500" width="1" display="block"></svg>
    <fairground-player id="file" src="starved.yaml" at="end"></fairground-player><br>
    <fairground-player id="link" link="${link}" at="11s"></fairground-player><br>
    <fairground-player id="inline"><script type="text/yaml">
      fairground: 1
      policy: capacity
      nodes: [{name: node, size: {cpu: 2}}]
      jobs: [{name: "<img/src=x>", requests: {cpu: 1}}]
    </script></fairground-player><br>
    <fairground-player id="bad">fairground: 7</fairground-player>`,
  );
  writeFileSync(`${site}/index.html`, '<iframe src="docs/" width="380" height="900"></iframe>');
  const profile = await browser.newProfile({ viewport: { width: 760, height: 1000 }, colorScheme: "dark" });
  t.after(() => profile.close());
  const page = await profile.newPage();
  let downloads = 0;
  page.on("request", (request) => (downloads += request.url().endsWith(".wasm")));
  await page.goto(`${browser.url}docs/`, { waitUntil: "networkidle" });
  assert.equal(downloads, 0);

  await page.locator("#bad").scrollIntoViewIfNeeded();
  await page.locator("#file p", { hasText: "No node has enough victims" }).waitFor();
  await page.locator("#link p", { hasText: "evicts 5 pods" }).waitFor();
  await page.locator("#bad p", { hasText: "cannot be shown" }).waitFor();
  await page.locator("#inline").getByRole("button", { name: "Step" }).click();
  await page.locator("#inline p", { hasText: "Enqueue admits <img/src=x>" }).waitFor();
  assert.deepEqual([downloads, await page.locator("img").count()], [1, 0]);
  await page.locator("#bad").scrollIntoViewIfNeeded();
  await page.screenshot({ path: `${root}build/screenshots/embed.png` });
  await page.locator("#link").hover();
  await page.mouse.wheel(0, -5000);
  await page.waitForFunction(() => globalThis.scrollY === 0);

  await page.goto(browser.url);
  const framed = page.frameLocator("iframe");
  await framed.locator("#link").scrollIntoViewIfNeeded();
  await framed.locator("#link p", { hasText: "evicts 5 pods" }).waitFor();
  await page.screenshot({ path: `${root}build/screenshots/embed-narrow.png` });
});

test("the manual's MkDocs site builds, and its figure steps", async (t) => {
  cpSync(`${folder}/node_modules/fairground`, `${folder}/docs/fairground`, { recursive: true });
  copyFileSync(`${folder}/starved.yaml`, `${folder}/docs/share.yaml`);
  writeFileSync(`${folder}/mkdocs.yml`, codeBlocks("embedding.md", "yaml")[0]);
  writeFileSync(`${folder}/docs/queues.md`, codeBlocks("embedding.md", "markdown")[0]);
  inFolder("mkdocs", "build", "--quiet", "--site-dir", `${site}/built`);
  const profile = await browser.newProfile();
  t.after(() => profile.close());
  const page = await profile.newPage();
  await page.goto(`${browser.url}built/queues/`);
  await page.locator("fairground-player p", { hasText: "No node has enough victims" }).waitFor();
  await page.screenshot({ path: `${root}build/screenshots/embed-mkdocs.png` });
  await page.getByRole("button", { name: "Back" }).click();
  await page.locator("fairground-player p", { hasText: "No node has enough victims" }).waitFor({ state: "detached" });
});
