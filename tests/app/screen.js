// A virtual screen, with software OpenGL.

import { spawn } from "node:child_process";
import { once } from "node:events";

export async function startScreen(size, ...more) {
  const options = ["-displayfd", "1", "-screen", "0", `${size}x24`, "-nolisten", "tcp", "-noreset", ...more];
  const screen = spawn("Xvfb", options, { stdio: ["ignore", "pipe", "inherit"] });
  const [number] = await once(screen.stdout, "data");
  const env = { ...process.env, DISPLAY: `:${String(number).trim()}`, XDG_SESSION_TYPE: "x11" };
  delete env.WAYLAND_DISPLAY;
  if (env.FAIRGROUND_SCREEN_LIBRARIES) env.LD_LIBRARY_PATH = env.FAIRGROUND_SCREEN_LIBRARIES;
  return {
    env,
    async stop() {
      screen.kill();
      await once(screen, "exit");
    },
  };
}
