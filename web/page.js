// The browser's side of main.cpp: frames, files, the clipboard and the window.

import { openAutosave } from "./autosave.js";
import { apiOf } from "./embed/api.js";
import { chosen, dropped } from "./files.js";
import { loadWithProgress } from "./loading.js";
import { listenForTouch } from "./touch.js";
import { listenForTyping } from "./typing.js";

const LARGEST_INPUT = 500e6;
const PIXELS_PER_NOTCH = 80;

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const step = /** @type {HTMLElement} */ (document.getElementById("step"));

/** @type {import("./fairground.js").App} */
let app;
let frameDue = false;
let graphicsLost = false;

/** @param {string} message */
function stop(message) {
  status.textContent = message;
  status.hidden = false;
}

function drawFrame() {
  try {
    frameDue = !graphicsLost && app.draw();
  } catch (error) {
    stop("Fairground has stopped, perhaps for lack of memory. Reload the page to go on with your work.");
    throw error;
  }
  if (frameDue) requestAnimationFrame(drawFrame);
}

function wake() {
  app.wake();
  if (!frameDue) requestAnimationFrame(drawFrame);
  frameDue = true;
}

/** @param {string} error */
function report(error) {
  app.report(error);
  wake();
}

/** @param {Promise<import("./files.js").Found[]> | import("./files.js").Found[]} finding */
async function openFiles(finding) {
  try {
    const found = await finding;
    if (found.length === 0) return;
    const size = found.reduce((bytes, { file }) => bytes + file.size, 0);
    if (size > LARGEST_INPUT) return report("That is over the browser's limit of 500 MB. The command line reads up to 2 GB.");
    app.open(await Promise.all(found.map(async ({ file, ...rest }) => ({ ...rest, bytes: new Uint8Array(await file.arrayBuffer()) }))));
    wake();
  } catch (error) {
    report(`That could not be read: ${error}`);
  }
}

/**
 * @param {(text: string) => Promise<void>} save
 * @returns {import("./fairground.js").Page}
 */
function makePage(save) {
  return {
    onMac: /Mac|iPhone|iPad/.test(navigator.userAgent),
    site: location.origin + location.pathname,
    show(cursor, sentence) {
      canvas.style.cursor = cursor;
      if (step.textContent !== sentence) step.textContent = sentence;
    },
    placeCaret: listenForTyping(canvas, (text) => {
      app.type(text);
      wake();
    }),
    async loadChineseFont() {
      try {
        const response = await fetch("chinese.ttf");
        if (!response.ok) throw new Error(`status ${response.status}`);
        app.addChineseFont(new Uint8Array(await response.arrayBuffer()));
        wake();
      } catch (error) {
        report(`The font for Chinese could not be loaded: ${error}`);
      }
    },
    copy(text) {
      navigator.clipboard?.writeText(text).catch(() => report("The browser did not allow copying."));
    },
    chooseFiles(folder) {
      const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, webkitdirectory: folder });
      input.onchange = () => openFiles(chosen(input.files ?? []));
      input.click();
    },
    download(name, text) {
      const href = URL.createObjectURL(new Blob([text], { type: name.endsWith(".json") ? "application/json" : "application/yaml" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    autosave(text) {
      // A reload must now bring back the edit, and not the link.
      if (location.hash) history.replaceState(null, "", location.pathname + location.search);
      save(text).catch(() => report("The browser is not keeping your work. Save it as a file."));
    },
    showFidelity() {
      window.open("fidelity.html", "_blank", "noopener");
    },
  };
}

function openLink() {
  if (!location.hash.startsWith("#fairground")) return;
  app.open([{ name: "the link", bytes: new TextEncoder().encode(location.hash), inFolder: false }]);
  wake();
}

// Emscripten 3.1.58 notices only the first change, so a second zoom or screen would leave the canvas blurred.
/** @param {import("./fairground.js").Module} module */
function followPixelRatio(module) {
  const changed = () => {
    module.GLFW.onDevicePixelRatioChange();
    followPixelRatio(module);
    wake();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

function followSystem() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const changed = () => {
    app.followSystem(dark.matches, still.matches);
    wake();
  };
  for (const query of [dark, still]) query.addEventListener("change", changed);
  changed();
}

function followGraphics() {
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks for it back
    graphicsLost = true;
    app.dropGraphics();
    stop("The browser took the graphics away. Your work is kept: if they do not come back, reload the page.");
  });
  canvas.addEventListener("webglcontextrestored", () => {
    graphicsLost = false;
    status.hidden = true;
    wake();
  });
}

function listen() {
  window.addEventListener("hashchange", openLink);
  for (const type of ["mousemove", "mousedown", "mouseup", "mouseout", "keydown", "keyup", "focus", "blur"]) {
    window.addEventListener(type, wake, { capture: true, passive: true });
  }
  window.addEventListener("resize", () => {
    app.resize(innerWidth, innerHeight);
    wake();
  });
  window.addEventListener("keydown", (event) => {
    if ((event.ctrlKey || event.metaKey) && /^[osyz]$/i.test(event.key)) event.preventDefault();
  });
  window.addEventListener("paste", (event) => {
    event.preventDefault();
    const files = chosen(event.clipboardData?.files ?? []);
    app.paste(files.length > 0 ? "" : (event.clipboardData?.getData("text/plain") ?? ""));
    openFiles(files);
  });
  // In the capture phase, ahead of GLFW's own handlers: they lose a touchpad's fine steps and the browser's zoom.
  window.addEventListener(
    "wheel",
    (event) => {
      event.stopPropagation();
      const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? -1 / PIXELS_PER_NOTCH : -1 / 3;
      if (!event.ctrlKey) app.scroll(event.deltaX * scale, event.deltaY * scale);
      wake();
    },
    { capture: true },
  );
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener(
    "drop",
    (event) => {
      event.preventDefault();
      event.stopPropagation();
      if (event.dataTransfer) openFiles(dropped(event.dataTransfer));
    },
    { capture: true },
  );
  listenForTouch(canvas, {
    scroll(pixels) {
      app.scroll(0, pixels / PIXELS_PER_NOTCH);
      wake();
    },
    drawNow: () => graphicsLost || app.draw(),
  });
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) return stop("Fairground needs WebGL 2, which this browser does not offer.");
  const unavailable = () => ({ saved: "", save: () => Promise.reject(new Error("no storage")) });
  const [module, { saved, save }] = await Promise.all([loadWithProgress(canvas, /** @type {HTMLProgressElement} */ (status.querySelector("progress"))), openAutosave().catch(unavailable)]);
  app = new module.App(makePage(save), saved, innerWidth, innerHeight);
  listen();
  followSystem();
  followPixelRatio(module);
  followGraphics();
  openLink();
  status.hidden = true;
  canvas.focus();
  Object.assign(window, { fairground: { ...apiOf(module), inspect: () => JSON.parse(app.inspect()), resting: () => !frameDue, memory: () => module.HEAP8.length } });
}

start().catch((error) => {
  stop(`Fairground could not start: ${error}`);
  throw error;
});
