// A tree IR as its dialect prints it, which src/view/printed_code.h writes.

import type { Part } from "../data/part";
import type { FunctionJson } from "../data/shapes";
import { anchorsOf, type Change, type Row } from "./compare";
import { NONE, span } from "./history";
import type { Tree } from "./tree";

export interface PrintedLine {
  text: string;
  /** The first that it shows, or `NONE`. */
  value: number;
}

export class Printed {
  /** Whether the dialect prints the function at all. */
  readonly exists: boolean;
  private readonly lines: PrintedLine[];
  private readonly commits: Int32Array;
  private readonly changes: Int32Array[];
  private latest = { place: NONE, lines: [] as PrintedLine[] };

  constructor(part: Part<FunctionJson>) {
    this.lines = Array.from(part.column("printValue"), (value, i) => ({ value, text: part.json.printed[i] }));
    this.exists = this.lines.length > 0;
    this.commits = part.column("printCommit");
    this.changes = ["printHead", "printTail", "printEnd"].map(part.column);
  }

  has(commit: number): boolean {
    return this.exists && this.commits.includes(commit);
  }

  at(commit: number): PrintedLine[] {
    const [heads, tails, ends] = this.changes;
    const wanted = this.commits.indexOf(commit);
    let { place, lines } = this.latest.place <= wanted ? this.latest : { place: NONE, lines: [] };
    while (place++ < wanted) {
      const middle = span(ends, place).map((i) => this.lines[i]);
      lines = lines.slice(0, heads[place]).concat(middle, lines.slice(lines.length - tails[place]));
    }
    this.latest = { place: wanted, lines };
    return lines;
  }
}

/** Two lines have one key if they are the same value's first, or second, and so on. */
function keysOf(sides: PrintedLine[][]): number[][] {
  const numbers = new Map<string, number>();
  return sides.map((lines) => {
    const seen = new Map<number, number>();
    return lines.map(({ value }) => {
      const ordinal = seen.get(value) ?? 0;
      seen.set(value, ordinal + 1);
      const key = `${value} ${ordinal}`;
      if (!numbers.has(key)) numbers.set(key, numbers.size);
      return numbers.get(key) ?? NONE;
    });
  });
}

/** In one column, with a changed line's old text above its new one. Indentation alone is no change. */
export function comparePrinted(before: PrintedLine[], after: PrintedLine[]): Row[] {
  const [left, right] = keysOf([before, after]);
  const placeBefore = new Int32Array(left.length + right.length).fill(NONE);
  left.forEach((key, place) => (placeBefore[key] = place));
  const anchors = anchorsOf(right, placeBefore);

  const rows: Row[] = [];
  const add = ({ value, text }: PrintedLine, change: Change, other?: string) => {
    const sides = { left: change !== "added", right: change !== "removed" };
    rows.push({ value, exit: false, ...sides, change, printed: { text, other } });
  };
  let next = 0;
  const addLeftOnly = () => {
    for (; next < left.length && !anchors[left[next]]; next++) add(before[next], "removed");
  };
  addLeftOnly();
  after.forEach((line, place) => {
    if (!anchors[right[place]]) return add(line, "added");
    const old = before[next++];
    const same = old.text.trim() === line.text.trim();
    if (!same) add(old, "removed", line.text);
    add(line, same ? "same" : "added", same ? undefined : old.text);
    addLeftOnly();
  });
  return rows;
}

/** Finds the value that begins the line on which a value is: itself, or the nearest around it that does. */
export function lineHolder(rows: Row[], before: Tree, after: Tree): (value: number) => number {
  const first = new Set(rows.map((row) => row.value));
  const users = new Map<number, number>();
  for (const tree of [before, after]) {
    for (const user of tree.listing()) {
      for (const value of tree.operands(user)) {
        if (tree.block(value) === tree.block(user)) users.set(value, user);
      }
    }
  }
  return (value) => {
    const passed = new Set<number>();
    while (value !== NONE && !first.has(value) && !passed.has(value)) {
      passed.add(value);
      value = users.get(value) ?? (after.alive(value) ? after : before).block(value);
    }
    return value;
  };
}
