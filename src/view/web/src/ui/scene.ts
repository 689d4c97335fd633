// What the address means for one function. Every part of the page draws from this.

import { useMemo } from "preact/hooks";
import type { Pass, Rule, Why } from "../data/shapes";
import { compare, type Row } from "../model/compare";
import type { Func } from "../model/function";
import { type History, type Match, NONE } from "../model/history";
import type { Lineages } from "../model/lineage";
import { firstCommit, type Marked } from "../model/log";
import { findRevision, findRule, findValue } from "../model/names";
import { comparePrinted } from "../model/printed";
import type { Tree } from "../model/tree";
import type { Address, Go } from "./address";
import { type Loading, useLoading } from "./loading";

export type Asked = Loading<Why> & { rule: Rule };

export interface Scene {
  func: Func;
  history: History;
  address: Address;
  go: Go;
  commit: number;
  pass: Pass;
  /** Whether the step shown is the pass as a whole, and not one of several commits in it. */
  wholePass: boolean;
  before: Tree;
  after: Tree;
  /** What the columns show: the code as its dialect prints it if `printed`, else the nodes. */
  rows: Row[];
  printed: boolean;
  /** The nodes that differ. */
  changes: Row[];
  matches: Match[];
  /** The value that was chosen, or `NONE`. */
  selected: number;
  /** The value that the step is about, else the chosen one, or `NONE`. */
  focus: number;
  /** Whether a value or line was chosen since the last step. Then that is what should be in sight. */
  chosenLast: boolean;
  /** The values from the chosen source line. */
  onLine: Set<number>;
  markedValues: number[];
  asked: Asked[];
  lineages: Loading<Lineages>;
  marked?: Marked;
}

function useMarks(func: Func, address: Address) {
  const { history } = func;
  const markedValues = useMemo(
    () => address.values.map((text) => findValue(history, text)).filter((value) => value !== NONE),
    [func, address.values],
  );
  const rules = useMemo(
    () => address.rules.flatMap((name) => findRule(history.rules, name) ?? []),
    [func, address.rules],
  );
  const ask = (rule: Rule) =>
    func.why(rule).then(
      (value): Asked => ({ rule, value }),
      (error: Error): Asked => ({ rule, error }),
    );
  const answered = useLoading(() => Promise.all(rules.map(ask)), [rules]).value;
  const asked: Asked[] = answered ?? rules.map((rule) => ({ rule }));
  const needed = markedValues.length > 0 || address.value !== "";
  const lineages = useLoading(() => (needed ? func.lineages() : undefined), [func, needed]);

  const marked = useMemo(() => {
    if (rules.length + markedValues.length === 0) return undefined;
    const entries = markedValues.flatMap((value) => lineages.value?.(value).entries ?? []);
    const commits = new Set(entries.map((entry) => entry.commit));
    history.commits.rule.forEach(
      (rule, commit) => rules.includes(history.rules[rule]) && commits.add(commit),
    );
    const misses = asked.flatMap(({ rule, value }) =>
      (value?.answers ?? [])
        .filter((answer) => answer.verdict !== "fired")
        .map((answer) => ({ kind: "miss" as const, rule, answer })),
    );
    return { commits, misses };
  }, [rules, markedValues, answered, lineages]);
  return { markedValues, asked, lineages, marked };
}

export function useScene(func: Func, address: Address, go: Go): Scene {
  const { history } = func;
  // A function that some pass makes is empty until then.
  const born = history.commitOf(0);
  const revision = findRevision(history, address.at) ?? {
    commit: born,
    pass: born === 0 ? history.json.passes[0] : undefined,
  };
  const { commit } = revision;
  const pass = revision.pass ?? history.pass(commit);
  const wholePass = revision.pass !== undefined && pass.commits !== 1;
  const parent = Math.max((wholePass ? firstCommit(pass) : commit) - 1, 0);
  const before = func.tree(findRevision(history, address.base)?.commit ?? parent);
  const after = func.tree(commit);
  const nodes = useMemo(() => compare(before, after), [before, after]);
  const changes = useMemo(() => nodes.filter((row) => row.change !== "same"), [nodes]);
  const printed = address.nodes === "" && [before, after].every((tree) => func.printed.has(tree.commit));
  const rows = useMemo(
    () => (printed ? comparePrinted(func.printed.at(before.commit), func.printed.at(commit)) : nodes),
    [nodes, printed],
  );
  const selected = useMemo(
    () => (address.value === "" ? NONE : findValue(history, address.value)),
    [func, address.value],
  );
  const onLine = useMemo(
    () => new Set(address.line === "" ? [] : func.positions.valuesAt(after, address.line)),
    [after, address.line],
  );
  const matches = wholePass ? [] : history.matches(commit);

  const selectedChanges = changes.some((row) => row.value === selected);
  const subject =
    matches[0]?.value ?? (changes.find((row) => row.change === "changed") ?? changes[0])?.value ?? NONE;
  const focus = selectedChanges || subject === NONE ? selected : subject;
  const chosenLast = useMemo(() => rows, [selected, address.line]) === rows;
  const step = { commit, pass, wholePass, before, after, rows, printed, changes, matches };
  return {
    func,
    history,
    address,
    go,
    ...step,
    selected,
    focus,
    chosenLast,
    onLine,
    ...useMarks(func, address),
  };
}
