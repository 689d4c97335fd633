import type { Part } from "../data/part";
import { type History, span } from "./history";

export interface Entry {
  commit: number;
  edits: number[];
  /** Values that were later removed because of this commit. */
  doomed: number[];
}

export interface Lineage {
  entries: Entry[];
  /** How many other values were replaced with this one. */
  merged: number;
}

export type Lineages = (value: number) => Lineage;

/** Unpacks what src/view/lineage_part.cpp wrote. */
export function readLineages(part: Part<unknown>, history: History): Lineages {
  const names = ["edit", "editEnd", "doomed", "decider", "doomedEnd", "merged"];
  const [edits, editEnds, doomed, deciders, doomedEnds, merged] = names.map(part.column);
  return (value) => {
    const entries = new Map<number, Entry>();
    const entry = (commit: number) => {
      const found = entries.get(commit) ?? { commit, edits: [], doomed: [] };
      entries.set(commit, found);
      return found;
    };
    for (const i of span(editEnds, value)) entry(history.commitOf(edits[i])).edits.push(edits[i]);
    for (const i of span(doomedEnds, value)) entry(deciders[i]).doomed.push(doomed[i]);
    return { entries: [...entries.values()].sort((a, b) => a.commit - b.commit), merged: merged[value] };
  };
}
