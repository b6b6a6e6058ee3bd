// What tools/package makes, unpacked outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";

import { drive, loaded, startBrowser } from "../app/browser.js";
import { startDesktop } from "../app/desktop.js";
import { codeBlocks, root } from "../app/driver.js";

const outside = mkdtempSync(`${tmpdir()}/fairground-`);
after(() => rmSync(outside, { recursive: true }));

const input = readFileSync(`${root}scenarios/01-borrowed-gpus-never-come-back.yaml`, "utf8");
const run = (command, words, options) => execFileSync(command, words, { cwd: outside, encoding: "utf8", ...options });

function unpack(part, into = `${outside}/${part}`) {
  const archive = readdirSync(`${root}build/packages`).find((name) => name.startsWith(`fairground-${part}-`));
  mkdirSync(into, { recursive: true });
  run("cmake", ["-E", "tar", "xf", `${root}build/packages/${archive}`], { cwd: into });
  return into;
}

function assertStandsAlone(program) {
  const libraries = run("ldd", [program], { env: { PATH: process.env.PATH } });
  assert.ok(!libraries.includes(root) && !libraries.includes("not found"), libraries);
}

test("the command line's archive runs a scenario, and completes", () => {
  const prefix = unpack("cli");
  assertStandsAlone(`${prefix}/bin/fairground`);
  assert.match(run(`${prefix}/bin/fairground`, ["why", "eval", "-"], { input, env: {} }), /preemptable: false/);
  const complete = 'source "$0/share/bash-completion/completions/fairground"; COMP_CWORD=1; _fairground "$0/bin/fairground" sw; echo "$COMPREPLY"';
  assert.equal(run("bash", ["-c", complete, prefix]), "sweep\n");
});

test("the desktop app's archive opens a window and steps", async (t) => {
  const program = `${unpack("gui")}/bin/fairground-gui`;
  assertStandsAlone(program);
  const desktop = await startDesktop(program);
  t.after(desktop.stop);
  await desktop.launch();
  await desktop.driver.press("n");
  await desktop.driver.sees("step", /train/);
});

test("the site's zip works under a sub-path", async (t) => {
  unpack("site", `${outside}/www/tools/fairground`);
  const browser = await startBrowser(`${outside}/www`);
  t.after(browser.stop);
  const page = await (await browser.newProfile()).newPage();
  await page.goto(`${browser.url}tools/fairground/`);
  await loaded(page);
  await drive(page).press("End");
  await drive(page).sees("cluster", /is owed 5/);
});

test("the manual's program builds against the core's CMake package", () => {
  const prefix = unpack("core");
  writeFileSync(`${outside}/CMakeLists.txt`, codeBlocks("installing.md", "cmake")[0]);
  writeFileSync(`${outside}/count.cpp`, codeBlocks("installing.md", "cpp")[0]);
  const compiler = `${process.env.FAIRGROUND_TOOLCHAIN}/env/bin/x86_64-conda-linux-gnu-g++`;
  run("cmake", ["-G", "Ninja", "-B", "build", `-DCMAKE_PREFIX_PATH=${prefix}`, `-DCMAKE_CXX_COMPILER=${compiler}`]);
  run("cmake", ["--build", "build"]);
  assert.equal(run(`${outside}/build/count`, [], { input }), "10\n");
  assert.ok(!readFileSync(`${prefix}/lib/cmake/Fairground/FairgroundConfig.cmake`, "utf8").includes(root));
});
