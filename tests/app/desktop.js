// The desktop app on a virtual screen.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";

import { Driver, root, until } from "./driver.js";

const KEY_NAMES = { Enter: "Return", Control: "ctrl", Shift: "shift" };

async function end(child) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill("SIGKILL");
  await once(child, "exit");
}

export async function startDesktop() {
  const folder = mkdtempSync(`${tmpdir()}/fairground-`);
  const listing = `${folder}/screen.json`;
  const options = ["-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset", "-fbdir", folder];
  const screen = spawn("Xvfb", options, { stdio: ["ignore", "pipe", "inherit"] });
  const [number] = await once(screen.stdout, "data");
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}`, XDG_STATE_HOME: folder, XDG_SESSION_TYPE: "x11" };
  delete env.WAYLAND_DISPLAY;
  const xdotool = (...words) => execFileSync("xdotool", words.map(String), { env });

  // The app rewrites its listing in every frame. A nudge of the pointer keeps frames coming.
  async function settle() {
    for (let frame = 0; frame < 4; ++frame) {
      const before = statSync(listing).mtimeMs;
      await until(
        () => "a frame",
        () => statSync(listing).mtimeMs !== before || void xdotool("mousemove_relative", "--", frame % 2 ? -1 : 1, 0),
      );
    }
  }

  let app;
  return {
    folder,
    driver: new Driver({
      inspect: () => JSON.parse(readFileSync(listing, "utf8")),
      settle,
      click: (x, y) => xdotool("mousemove", x, y, "click", 1),
      type: (text) => xdotool("type", "--", text),
      press: (key) => xdotool("key", key.replace("Arrow", "").replace(/\w+/g, (name) => KEY_NAMES[name] ?? name)),
      screenshot: (path) => copyFileSync(`${folder}/Xvfb_screen0`, `${path}.xwd`),
    }),
    // Kills the app if it runs, as a crash would.
    async launch(...files) {
      if (app) await end(app);
      rmSync(listing, { force: true });
      app = spawn(`${root}build/native/bin/fairground-gui`, ["--inspect", listing, ...files], { env, cwd: folder, stdio: "inherit" });
      await until(
        () => "the window",
        () => existsSync(listing),
      );
      xdotool("search", "--name", "^Fairground$", "windowfocus");
    },
    async stop() {
      if (app) await end(app);
      screen.kill();
      await once(screen, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
