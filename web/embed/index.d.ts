// Each function takes the text of a scenario, manifests or a link, and rejects with an Error for bad input.
// Times in results are seconds. Times in options are durations such as "90s".

export interface Line {
  text: string;
  verdict: string;
  depth: number;
  rule?: string;
  queue?: string;
  resource?: string;
  values?: Record<string, number>;
  time?: number;
  step?: number;
}

export interface Answer {
  title: string;
  summary: Line[];
  sections: { title: string; lines: Line[]; table: string[][] }[];
}

export interface Pods {
  job: string;
  phase: string;
  running: number;
  waiting: number;
  finished: number;
  evictions: number;
}

export interface Run {
  scheduler: { name: string; version: string; variants: string[] };
  end: { reason: "settled" | "limit" | "loop" | "crash" | "too-long"; message: string; time: number; ties: number };
  events: { cycle: number; time: number; type: string; job?: string; queue?: string; pod?: string; node?: string; action?: string }[];
  pods: { pod: string; phase: string; job?: string; queue?: string; node?: string }[];
  jobs: (Pods & { queue: string; failed: number })[];
  notes: { kind: string; object: string; field: string; message: string }[];
}

export interface Fix {
  edits: string[];
  addsCapacity: boolean;
  startsAt: number;
  leftWaiting: number;
  costs: string[];
  yaml: string;
}

export interface Side {
  name: string;
  resource: string;
  horizon: number;
  medianWait: number | null;
  p90Wait: number | null;
  longestWait: number | null;
  neverStarted: number;
  utilisation: number;
  evictions: number;
  lostGpuHours: number;
  fairness: number | null;
  jobs: (Pods & { wait: number | null })[];
  queues: { queue: string; fairness: number | null; use: number[] }[];
}

export interface Finding {
  promise: string;
  cause: string;
  text: string;
  seed: number;
  workloads: number;
  scenario: string;
}

export function run(input: string): Promise<Run>;
export function why(input: string, name: string, options?: { at?: string; fix?: boolean }): Promise<Answer & { fixes?: Fix[] }>;
export function compare(first: string, second: string, options?: { until?: string }): Promise<Answer & { partsAt: number | null; sides: [Side, Side] }>;
export function check(input: string, options?: { seeds?: [number, number] }): Promise<Answer & { tried: number; findings: Finding[] }>;
