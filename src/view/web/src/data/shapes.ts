// The JSON of the parts that src/view/parts.h writes.

export interface FunctionInfo {
  name: string;
  commits: number;
  finished: boolean;
  rulebook: number;
}

export interface Index {
  run: string;
  runs: string[];
  toolchain: string;
  command: string;
  /** Why the run is not complete. */
  gap: string | null;
  functions: FunctionInfo[];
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
