// The desktop app on a virtual screen.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";

import { Driver, root, until } from "./driver.js";

const KEY_NAMES = { Enter: "Return", Control: "ctrl", ArrowRight: "Right" };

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
  if (env.FAIRGROUND_SCREEN_LIBRARIES) env.LD_LIBRARY_PATH = env.FAIRGROUND_SCREEN_LIBRARIES;
  const xdotool = (...words) => execFileSync("xdotool", words.map(String), { env });

  // The app rewrites its listing in every frame, and stops drawing once it has taken in all input.
  const inspect = () => JSON.parse(readFileSync(listing, "utf8"));
  let restedAt = 0;
  async function settle() {
    await until(
      () => "the app to rest",
      () => existsSync(listing) && statSync(listing).mtimeMs !== restedAt && inspect().resting,
    );
    restedAt = statSync(listing).mtimeMs;
  }

  let app;
  return {
    folder,
    driver: new Driver({
      inspect,
      settle,
      click: (x, y) => xdotool("mousemove", x, y, "click", 1),
      type: (text) => xdotool("type", "--", text),
      press(chord) {
        const keys = chord.split("+").map((name) => KEY_NAMES[name] ?? name);
        xdotool(...keys.flatMap((key) => ["keydown", key]), ...keys.toReversed().flatMap((key) => ["keyup", key]));
      },
      screenshot: (path) => copyFileSync(`${folder}/Xvfb_screen0`, `${path}.xwd`),
    }),
    // Kills the app if it runs, as a crash would.
    async launch(...files) {
      if (app) await end(app);
      rmSync(listing, { force: true });
      app = spawn(`${root}build/native/bin/fairground-gui`, ["--inspect", listing, ...files], { env, cwd: folder, stdio: "inherit" });
      await settle();
      xdotool("search", "--name", "^Fairground$", "windowfocus", "--sync", "mousemove", 1, 1, "mousemove", 2, 2);
      await settle();
    },
    async stop() {
      if (app) await end(app);
      screen.kill();
      await once(screen, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
