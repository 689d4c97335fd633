// The JSON of the parts that src/view/parts.h writes.

export interface FunctionInfo {
  name: string;
  commits: number;
  finished: boolean;
  rulebook: number;
  /** In `Index.files`, or -1. */
  file: number;
}

export interface Index {
  run: string;
  runs: string[];
  toolchain: string;
  command: string;
  /** Why the run is not complete. */
  gap: string | null;
  functions: FunctionInfo[];
  /** Those that the functions are written in, and whose text was recorded. */
  files: string[];
  /** Those of `irlog stats stg`, over all the functions. */
  counters: Record<string, number>;
}

export interface Rule {
  name: string;
  file: string;
  first: number;
  last: number;
  text: string;
}

export interface Pass {
  name: string;
  rev: string;
  /** The state after it. */
  commit: number;
  commits: number;
  counts: Record<string, number>;
}

export interface FunctionJson {
  names: string[];
  lines: string[];
  words: string[];
  ids: string;
  passes: Pass[];
  sources: { file: string; first: number; lines: string[] }[];
  notes: { commit: number; text: string }[];
  printed: string[];
  inlining: boolean;
  registers: boolean;
  counters: Record<string, number>;
}

export interface Cost {
  kind: string;
  /** In the file: for inlined code, that of the call. */
  line: number;
  /** Its own place, then each call that it was inlined at. */
  stack: string[];
  loops: number;
  what: string;
  reason: string;
  author: string;
  inferred: boolean;
  /** The address of its history. */
  f: string;
  at: string;
  value: string;
}

export interface SourceJson {
  lines: [number, string][];
  costs: Cost[];
  /** For a kind that the recording does not show, how to record it. */
  kinds: { name: string; shown: boolean; advice: string }[];
}

export interface VersusJson {
  /** For each side, unless the final code is the same. A commit is decisive if they part in its pass. */
  parting?: { commit: number; decisive: boolean }[];
}

export interface Attempt {
  pass: string;
  swapped: string | null;
  check: string;
  saw: string | null;
  bindings: string | null;
}

/** A line of `irlog why --json`, with the numbers of its value and commits. */
export interface Answer {
  verdict: "fired" | "failed" | "pre-empted" | "never-tried";
  check: string | null;
  saw: string | null;
  evidence: "recorded" | "inferred";
  shape_matched: boolean;
  pass: string;
  text: string;
  pos: string | null;
  attempts?: Attempt[];
  subject: number;
  after: number;
  cause: number;
}

export interface Why {
  watch: string;
  undetermined: number;
  answers: Answer[];
}

export interface Decision {
  round: number;
  depth: number;
  outcome: "inlined" | "specialised" | "prevented" | "unchanged" | "definition";
  callee: string;
  reason: string;
  detail: string;
  benefit: string;
  threshold: string;
  file: string;
  line: number;
  abandoned: boolean;
  commit: number;
}

export interface ConflictGraph {
  /** How many registers there are. Only those with the most conflicts are nodes. */
  total: number;
  nodes: { value: number; colour: string }[];
  conflicts: [number, number][];
}

/** A number, and how many registers have it. */
export type Histogram = [number, number][];

/** `irlog stats regalloc --json`, and for one function its graphs. */
export interface Allocation {
  spills: number;
  reloads: number;
  moves: number;
  lifetimes: Histogram;
  conflicts: Histogram;
  conflict_lifetime: [string, number, number][];
  register_funcs: string[];
  functions: { func: string; spills: number; reloads: number }[];
  lines: { pos: string; file: string; spills: number; reloads: number; source: string | null }[];
  graphs?: { commit: number; plain: ConflictGraph; coloured: ConflictGraph };
}
