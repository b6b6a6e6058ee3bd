// The module that the build makes of main.cpp and api.cpp.

export interface Page {
  onMac: boolean;
  site: string;
  show(cursor: string, sentence: string): void;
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
  setSystemDark(dark: boolean): void;
  report(error: string): void;
}

export interface Module {
  App: new (page: Page, saved: string, width: number, height: number) => App;
  run(text: string): string;
  why(text: string, name: string, at: string, fix: boolean): string;
  compare(first: string, second: string, until: string): string;
  check(text: string, firstSeed: number, lastSeed: number): string;
}

export default function load(options: { canvas: HTMLCanvasElement }): Promise<Module>;
