import type { Answer, Pass, Rule } from "../data/shapes";
import type { History } from "./history";

export type LogItem =
  | { kind: "pass"; pass: Pass }
  | { kind: "commit"; commit: number; marked: boolean }
  | { kind: "fold"; first: number; last: number; rules: number; open: boolean }
  | { kind: "more"; first: number; count: number }
  | { kind: "miss"; rule: Rule; answer: Answer };

export const firstCommit = (pass: Pass) => pass.commit - pass.commits + 1;

const PREVIEW = 12;

/** Every pass that changed something, and the commits of one. A `preview` leaves the later passes in sight. */
export function plainLog(history: History, open: Pass, preview: boolean): LogItem[] {
  const items: LogItem[] = [];
  for (const pass of history.json.passes) {
    if (pass.commits > 0 || pass === open) items.push({ kind: "pass", pass });
    if (pass !== open || (pass.commits === 1 && !history.rule(pass.commit))) continue;
    const first = firstCommit(pass);
    const shown = preview && pass.commits > 3 * PREVIEW ? PREVIEW : pass.commits;
    for (let commit = first; commit < first + shown; commit++)
      items.push({ kind: "commit", commit, marked: false });
    if (shown < pass.commits) items.push({ kind: "more", first: first + shown, count: pass.commits - shown });
  }
  return items;
}

export interface Marked {
  commits: Set<number>;
  misses: (LogItem & { kind: "miss" })[];
}

/** A miss comes after a commit, which may be the last of the pass before the one that tried the rule. */
function passOfMiss(history: History, answer: Answer): Pass {
  const tried = history.json.passes.find((pass) => pass.name === answer.pass && pass.commit >= answer.after);
  return tried ?? history.pass(answer.after);
}

/** What is marked, with the rest folded. `open` has the first commits of the folds that are open. */
export function foldedLog(history: History, marked: Marked, open: Set<number>): LogItem[] {
  const items: LogItem[] = [];
  const fold = (first: number, last: number) => {
    if (first > last) return;
    const rules = history.commits.rule.subarray(first, last + 1).filter((rule) => rule >= 0).length;
    items.push({ kind: "fold", first, last, rules, open: open.has(first) });
    for (let commit = first; open.has(first) && commit <= last; commit++) {
      items.push({ kind: "commit", commit, marked: false });
    }
  };
  const stops = new Map(history.json.passes.map((pass) => [pass, [] as { at: number; item: LogItem }[]]));
  for (const commit of marked.commits) {
    stops.get(history.pass(commit))?.push({ at: commit, item: { kind: "commit", commit, marked: true } });
  }
  for (const item of marked.misses) {
    stops.get(passOfMiss(history, item.answer))?.push({ at: item.answer.after + 0.5, item });
  }
  for (const [pass, here] of stops) {
    if (pass.commits > 0 || here.length > 0) items.push({ kind: "pass", pass });
    if (here.length === 0 && pass.commits === 1 && !history.rule(pass.commit)) continue;
    let next = firstCommit(pass);
    for (const { at, item } of here.sort((a, b) => a.at - b.at)) {
      fold(next, Math.ceil(at) - 1);
      items.push(item);
      next = Math.max(next, Math.floor(at) + 1);
    }
    fold(next, pass.commit);
  }
  return items;
}
