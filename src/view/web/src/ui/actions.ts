// What keys and clicks do. Each is a change of the address.

import type { Answer, Rule } from "../data/shapes";
import { NONE } from "../model/history";
import { firstCommit } from "../model/log";
import { findRule, spellValue } from "../model/names";
import { placeKey } from "../model/positions";
import { toggled } from "./address";
import type { Scene } from "./scene";

export type Direction = 1 | -1;

export function showCommit({ history, go }: Scene, commit: number | undefined): void {
  if (commit === undefined || commit < 0 || commit > history.head) return;
  go({ at: history.id(commit), region: "" });
}

/** From a pass as a whole, forward leads into it. */
export function stepCommit(scene: Scene, direction: Direction): void {
  const { wholePass, pass, commit } = scene;
  showCommit(scene, wholePass ? firstCommit(pass) + Math.min(direction, 0) : commit + direction);
}

export function stepPass({ history, pass, go }: Scene, direction: Direction): void {
  const { passes } = history.json;
  const here = passes.indexOf(pass);
  const onward = direction > 0 ? passes.slice(here + 1) : passes.slice(0, here).reverse();
  const next = onward.find((each) => each.commits > 0);
  if (next) go({ at: next.rev, region: "" });
}

export function stepMarked(scene: Scene, direction: Direction): void {
  const from = scene.wholePass ? firstCommit(scene.pass) - 0.5 : scene.commit;
  const onward = [...(scene.marked?.commits ?? [])].filter((commit) => (commit - from) * direction > 0);
  showCommit(scene, onward.sort((a, b) => (a - b) * direction)[0]);
}

/** These tabs are for choosing values, so choosing one does not put them away. */
const CHOOSERS = ["graph", "registers"];

export function select({ history, go }: Scene, value: number): void {
  if (value === NONE) return;
  go(({ tab }) => ({
    value: spellValue(history, value),
    tab: CHOOSERS.includes(tab) ? tab : "",
    region: "",
  }));
}

export function stepValue(scene: Scene, direction: Direction): void {
  const values = [...new Set(scene.rows.map((row) => row.value))].filter((value) => value !== NONE);
  const here = values.indexOf(scene.selected);
  const start = scene.focus === NONE ? values[0] : scene.focus;
  select(scene, (here < 0 ? start : values[here + direction]) ?? NONE);
}

export function selectLine({ go }: Scene, key: string): void {
  go(({ line }) => ({ line: line === key ? "" : key, value: "", tab: "" }));
}

export function selectLineOfValue(scene: Scene): void {
  const value = scene.selected === NONE ? scene.focus : scene.selected;
  const place = value === NONE ? undefined : scene.func.positions.place(scene.after, value);
  if (place) selectLine(scene, placeKey(place));
}

export function markValue({ history, markedValues, go }: Scene, value: number): void {
  if (value === NONE) return;
  const values = markedValues.map((each) => spellValue(history, each));
  go({ values: toggled(values, spellValue(history, value)), open: [] });
}

export function markRule({ history, address, go }: Scene, rule: Rule | undefined): void {
  if (!rule) return;
  const rules = address.rules.map((name) => findRule(history.rules, name)?.name ?? name);
  go({ rules: toggled(rules, rule.name), open: [], ...(rules.includes(rule.name) ? {} : { tab: "why" }) });
}

export function showBlamed(scene: Scene): void {
  const { history, after, selected } = scene;
  if (after.alive(selected)) showCommit(scene, history.edits.blamed[after.edit[selected]]);
}

export function pinBase({ history, address, commit, go }: Scene): void {
  go({ base: address.base === "" ? history.id(commit) : "" });
}

export function showAnswer({ history, go }: Scene, answer: Answer): void {
  const commit = answer.cause === NONE ? answer.after : answer.cause;
  go({ at: history.id(commit), value: spellValue(history, answer.subject), tab: "why", region: "" });
}

export function showSource({ func, go }: Scene): void {
  if (func.info.file !== NONE) go({ file: func.index.files[func.info.file], line: "" });
}

export function flip({ go }: Pick<Scene, "go">, option: "blame" | "all" | "nodes" | "whole" | "plain"): void {
  go((now) => ({ [option]: now[option] === "" ? "1" : "" }));
}

export function flipTheme({ go }: Pick<Scene, "go">): void {
  go({ theme: getComputedStyle(document.documentElement).colorScheme === "dark" ? "light" : "dark" });
}
