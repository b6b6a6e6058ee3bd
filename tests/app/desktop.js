// The desktop app on a virtual screen.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";

import { Driver, root, until } from "./driver.js";
import { startScreen } from "./screen.js";

const KEY_NAMES = { Enter: "Return", Control: "ctrl", ArrowLeft: "Left", ArrowRight: "Right", Backspace: "BackSpace" };

async function end(child) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill("SIGKILL");
  await once(child, "exit");
}

export async function startDesktop(program = `${root}build/native/bin/fairground-gui`) {
  const folder = mkdtempSync(`${tmpdir()}/fairground-`);
  const listing = `${folder}/screen.json`;
  const screen = await startScreen("1440x900", "-fbdir", folder);
  const env = { ...screen.env, XDG_STATE_HOME: folder };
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
      point: (x, y) => xdotool("mousemove", x, y),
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
      app = spawn(program, ["--inspect", listing, ...files], { env, cwd: folder, stdio: "inherit" });
      await settle();
      xdotool("search", "--name", "^Fairground$", "windowfocus", "--sync", "mousemove", 1, 1, "mousemove", 2, 2);
      await settle();
    },
    async stop() {
      if (app) await end(app);
      await screen.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
