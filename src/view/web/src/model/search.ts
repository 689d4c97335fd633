import type { Address } from "../ui/address";
import type { Func } from "./function";
import { NONE } from "./history";
import { findRevision, nearestRules, spellValue } from "./names";
import { shortPlace } from "./positions";
import type { Tree } from "./tree";

const EACH_KIND = 500;

export interface Hit {
  kind: "function" | "pass" | "commit" | "rule" | "nearest rule" | "IR" | "IR elsewhere" | "source";
  label: string;
  detail: string;
  /** Where choosing it leads. A rule is marked instead. */
  to?: Partial<Address>;
}

/** Another function keeps the marked rules, and nothing that names a commit or a value. */
export function toFunction(name: string): Partial<Address> {
  return {
    f: name,
    file: "",
    versus: "",
    at: "",
    base: "",
    value: "",
    line: "",
    region: "",
    values: [],
    open: [],
    shut: [],
  };
}

function first<T>(items: Iterable<T>, wanted: (item: T) => boolean): T[] {
  const found = [];
  for (const item of items) {
    if (wanted(item) && found.push(item) === EACH_KIND) break;
  }
  return found;
}

/** What is there now, then the first line that matches of each value that does not match now. */
function searchIr(tree: Tree, matches: (text: string) => boolean): Hit[] {
  const { history } = tree;
  const now = first(tree.listing(), (value) => matches(tree.text(value)));
  const seen = new Set(now);
  const other = first(history.edits.value.keys(), (edit) => {
    const value = history.edits.value[edit];
    if (seen.has(value) || history.edits.node[edit] === NONE || !matches(history.text(edit))) return false;
    seen.add(value);
    return !matches(tree.text(value));
  });
  return [
    ...now.map((value): Hit => {
      return { kind: "IR", label: tree.text(value), detail: "", to: { value: spellValue(history, value) } };
    }),
    ...other.map((edit): Hit => {
      const commit = history.commitOf(edit);
      const to = { at: history.id(commit), value: spellValue(history, history.edits.value[edit]) };
      return { kind: "IR elsewhere", label: history.text(edit), detail: history.pass(commit).rev, to };
    }),
  ];
}

function searchRules(func: Func, query: string, matches: (text: string) => boolean): Hit[] {
  const { rules } = func.history;
  const near = nearestRules(rules, query);
  const exact = near[0]?.distance === 0;
  const found =
    near.length > 0
      ? near.slice(0, exact ? 1 : 5).map((each) => each.rule)
      : first(rules, (rule) => matches(`${rule.name} ${rule.text}`));
  const kind = near.length > 0 && !exact ? "nearest rule" : "rule";
  return found.map((rule) => ({ kind, label: rule.name, detail: rule.text }));
}

/** Everything that has all the words of `query`. With no words, the functions. */
export function search(func: Func, tree: Tree, query: string): Hit[] {
  const words = query.split(/\s+/).map((word) => new RegExp(word.replace(/\W/g, "\\$&"), "i"));
  const matches = (text: string) => text !== "" && words.every((word) => word.test(text));
  const { history } = func;
  const hits = func.index.functions
    .filter((info) => matches(info.name))
    .map((info): Hit => {
      const detail = `${info.commits.toLocaleString("en")} commits`;
      return { kind: "function", label: info.name, detail, to: toFunction(info.name) };
    });
  if (query === "") return hits;
  for (const pass of history.json.passes.filter((each) => matches(`${each.name} ${each.rev}`))) {
    hits.push({ kind: "pass", label: pass.rev, detail: "", to: { at: pass.rev } });
  }
  const revision = findRevision(history, query);
  if (revision && !revision.pass) {
    const id = history.id(revision.commit);
    hits.push({ kind: "commit", label: id, detail: history.author(revision.commit), to: { at: id } });
  }
  const lines = first(func.positions.source, ([, line]) => matches(`${shortPlace(line)} ${line.text}`)).map(
    ([key, line]): Hit => ({
      kind: "source",
      label: shortPlace(line),
      detail: line.text,
      to: { line: key, value: "", tab: "" },
    }),
  );
  return [...hits, ...searchIr(tree, matches), ...searchRules(func, query, matches), ...lines];
}
