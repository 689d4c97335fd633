// Revisions, values and rules as the address spells them, which is as the command line does.

import type { Pass, Rule } from "../data/shapes";
import { type History, NONE } from "./history";

export interface Revision {
  commit: number;
  /** If it was named by its pass. */
  pass?: Pass;
}

const folded = (name: string) => name.toLowerCase().replaceAll(" ", "-");

export function findRevision(history: History, text: string): Revision | undefined {
  const [, base, suffix] = /^(.*?)((?:\^|~\d*)*)$/s.exec(text) ?? ["", text, ""];
  const back = (suffix.match(/\^|~\d*/g) ?? []).reduce((sum, step) => sum + Number(step.slice(1) || 1), 0);
  const pass = history.json.passes.find((each) => folded(each.rev) === folded(base));
  const commit = (pass?.commit ?? (base === "HEAD" ? history.head : history.findId(base))) - back;
  return commit < 0 ? undefined : { commit, pass: back === 0 ? pass : undefined };
}

/** Names are reused, so it has the commit of the value's birth. */
export function spellValue(history: History, value: number): string {
  return `${history.json.names[value]}@${history.id(history.commitOf(history.birth[value]))}`;
}

/** The last value of the name that was born by the revision, or `NONE`. */
export function findValue(history: History, text: string): number {
  const split = text.lastIndexOf("@");
  const revision = split > 0 ? findRevision(history, text.slice(split + 1)) : undefined;
  const name = revision ? text.slice(0, split) : text;
  const end = history.commits.editEnd[revision?.commit ?? history.head];
  return history.json.names.findLastIndex(
    (each, value) => each === name && history.birth[value] !== NONE && history.birth[value] < end,
  );
}

/** For `FILE:LINE`, that file's rules, the nearest first. */
export function nearestRules(rules: Rule[], text: string): { rule: Rule; distance: number }[] {
  const [, file, digits] = /^(.+):(\d+)$/.exec(text) ?? [];
  const line = Number(digits);
  return rules
    .filter((rule) => rule.file.toLowerCase() === file?.toLowerCase())
    .map((rule) => ({ rule, distance: Math.max(rule.first - line, line - rule.last, 0) }))
    .sort((a, b) => a.distance - b.distance);
}

export function findRule(rules: Rule[], text: string): Rule | undefined {
  const [nearest] = nearestRules(rules, text);
  return nearest?.distance === 0 ? nearest.rule : rules.find((rule) => rule.name === text);
}
