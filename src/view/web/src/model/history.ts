import type { Part } from "../data/part";
import type { FunctionJson, Pass, Rule } from "../data/shapes";

export const NONE = -1;
export const FRONT = -2;
/** As in include/irlog/history.h. */
export const Role = { value: 0, block: 1, instruction: 2 };
export const EDIT_KINDS = ["add", "rewrite", "replace", "forward", "move", "annotate", "remove"];
const EDIT_COLUMNS = ["kind", "value", "node", "block", "follows", "successor", "line", "blamed"] as const;
const ID_DIGITS = 10;

export interface Match {
  value: number;
  variable: string;
  op: string;
}

/** The first of `0..count` for which `before` is false. */
export function partitionPoint(count: number, before: (i: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >> 1;
    if (before(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The places that belong to item `i`, given where each item's end. */
export function span(ends: Int32Array, i: number): number[] {
  const places = [];
  for (let at = i > 0 ? ends[i - 1] : 0; at < ends[i]; at++) places.push(at);
  return places;
}

function columns<Name extends string>(part: Part<unknown>, ...names: Name[]) {
  return Object.fromEntries(names.map((name) => [name, part.column(name)])) as Record<Name, Int32Array>;
}

/** One function's commits and edits. Values, nodes, edits and commits are all numbers. */
export class History {
  readonly json: FunctionJson;
  readonly edits: Record<(typeof EDIT_COLUMNS)[number], Int32Array>;
  readonly commits;
  readonly role: Int32Array;
  readonly head: number;
  /** Each value's first edit. */
  readonly birth: Int32Array;
  /** For each edit, the one before it of the same value. */
  readonly earlier: Int32Array;
  readonly nodes;
  private readonly matched;

  constructor(
    part: Part<FunctionJson>,
    readonly rules: Rule[],
  ) {
    this.json = part.json;
    this.edits = columns(part, ...EDIT_COLUMNS);
    this.commits = columns(part, "editEnd", "rule", "author", "inferred", "matchEnd");
    this.nodes = columns(part, "operand", "operandEnd");
    this.matched = columns(part, "matchValue", "matchVariable", "matchOp");
    this.role = part.column("role");
    this.head = this.commits.editEnd.length - 1;
    this.birth = new Int32Array(this.role.length).fill(NONE);
    const latest = this.birth.slice();
    this.earlier = new Int32Array(this.edits.value.length);
    for (let edit = 0; edit < this.earlier.length; edit++) {
      const value = this.edits.value[edit];
      this.earlier[edit] = latest[value];
      if (latest[value] === NONE) this.birth[value] = edit;
      latest[value] = edit;
    }
  }

  id(commit: number): string {
    return this.json.ids.slice(commit * ID_DIGITS, (commit + 1) * ID_DIGITS);
  }

  /** The first commit whose id begins so, or `NONE`. */
  findId(prefix: string): number {
    if (prefix.length < 4) return NONE;
    const digits = prefix.slice(0, ID_DIGITS);
    let at = this.json.ids.indexOf(digits);
    while (at > 0 && at % ID_DIGITS !== 0) at = this.json.ids.indexOf(digits, at + 1);
    return at < 0 ? NONE : at / ID_DIGITS;
  }

  author(commit: number): string {
    return this.json.words[this.commits.author[commit]];
  }

  rule(commit: number): Rule | undefined {
    return this.rules[this.commits.rule[commit]];
  }

  pass(commit: number): Pass {
    const { passes } = this.json;
    return passes[partitionPoint(passes.length - 1, (i) => passes[i].commit < commit)];
  }

  /** The rules that made the commits from `first` to `last`, and how many each, the busiest first. */
  firings(first: number, last: number): [Rule, number][] {
    const counts = new Map<Rule, number>();
    for (let commit = first; commit <= last; commit++) {
      const rule = this.rule(commit);
      if (rule) counts.set(rule, (counts.get(rule) ?? 0) + 1);
    }
    return [...counts].sort((a, b) => b[1] - a[1]);
  }

  commitOf(edit: number): number {
    return partitionPoint(this.head, (commit) => this.commits.editEnd[commit] <= edit);
  }

  /** The value's line after the edit, or before it if the edit removed it. */
  text(edit: number): string {
    return this.json.lines[this.edits.line[edit]];
  }

  /** The value that a commit is about, in one line. */
  summary(commit: number): string {
    const first = commit > 0 ? this.commits.editEnd[commit - 1] : 0;
    return first < this.commits.editEnd[commit] ? this.text(first) : "";
  }

  operands(node: number): Int32Array {
    const { operand, operandEnd } = this.nodes;
    return node === NONE
      ? operand.subarray(0, 0)
      : operand.subarray(operandEnd[node - 1] ?? 0, operandEnd[node]);
  }

  /** What the commit's rule matched, as the library found it. */
  matches(commit: number): Match[] {
    const { matchValue, matchVariable, matchOp } = this.matched;
    const { words } = this.json;
    return span(this.commits.matchEnd, commit).map((i) => ({
      value: matchValue[i],
      variable: words[matchVariable[i]],
      op: words[matchOp[i]],
    }));
  }
}
