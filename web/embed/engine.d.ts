// The module that the build makes of api.cpp and figure.cpp.

export interface Questions {
  run(text: string): string;
  why(text: string, name: string, at: string, fix: boolean): string;
  compare(first: string, second: string, until: string): string;
  check(text: string, firstSeed: number, lastSeed: number): string;
}

export interface Storyboard {
  size(): number;
  positionAt(time: string): number;
  frame(position: number, width: number): string;
  delete(): void;
}

export default function load(): Promise<Questions & { storyboard(text: string): Storyboard }>;
