// The module that the build makes of main.cpp and api.cpp.

import type { Questions } from "./embed/engine.js";

export interface Page {
  onMac: boolean;
  site: string;
  show(cursor: string, sentence: string): void;
  placeCaret(typing: boolean, x: number, y: number): void;
  loadChineseFont(): void;
  copy(text: string): void;
  chooseFiles(folder: boolean): void;
  download(name: string, text: string): void;
  autosave(text: string): void;
  showFidelity(): void;
}

export interface App {
  draw(): boolean;
  inspect(): string;
  open(files: { name: string; bytes: Uint8Array; inFolder: boolean }[]): void;
  wake(): void;
  resize(width: number, height: number): void;
  scroll(across: number, down: number): void;
  paste(text: string): void;
  type(text: string): void;
  dropGraphics(): void;
  addChineseFont(trueType: Uint8Array): void;
  followSystem(dark: boolean, reducedMotion: boolean): void;
  report(error: string): void;
}

export interface Module extends Questions {
  App: new (page: Page, saved: string, width: number, height: number) => App;
  HEAP8: Int8Array;
  GLFW: { onDevicePixelRatioChange(): void };
}

export default function load(options: {
  canvas: HTMLCanvasElement;
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
}): Promise<Module>;
