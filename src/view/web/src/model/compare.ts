// Lines up two trees of one history, side by side.

import { NONE, partitionPoint, Role } from "./history";
import type { Tree } from "./tree";

export type Change = "same" | "changed" | "added" | "removed" | "moved";

export interface Row {
  value: number;
  /** A block has two rows: this is the one after its values. */
  exit: boolean;
  left: boolean;
  right: boolean;
  change: Change;
  /** For a line of a tree IR: its text, and that of the line that it replaces or is replaced by. */
  printed?: { text: string; other?: string };
}

const knownKeys = new WeakMap<Tree, number[]>();

/** A key is twice a value, and one more for a block's exit. */
export function keysOf(tree: Tree): number[] {
  const { role, json, edits } = tree.history;
  const keys = knownKeys.get(tree) ?? [];
  if (keys.length > 0) return keys;
  knownKeys.set(tree, keys);
  let open = NONE;
  const close = () => {
    if (open !== NONE && json.lines[edits.line[tree.edit[open]] + 2] !== "") keys.push(2 * open + 1);
    open = NONE;
  };
  for (const value of tree.listing()) {
    const block = tree.block(value);
    // A block's own instructions are those of its exit.
    if (block === NONE || role[value] === Role.block || (block === open && role[value] === Role.instruction))
      close();
    if (role[value] === Role.block) open = value;
    keys.push(2 * value);
  }
  close();
  return keys;
}

export function rowText(tree: Tree, { value, exit }: Pick<Row, "value" | "exit">): string {
  const { role, json, edits } = tree.history;
  return json.lines[edits.line[tree.edit[value]] + (role[value] !== Role.block ? 0 : exit ? 2 : 1)];
}

/** Flags the most keys that can keep their order: a longest increasing subsequence. */
export function anchorsOf(keys: number[], placeBefore: Int32Array): Uint8Array {
  const tails: number[] = [];
  const parent = new Int32Array(placeBefore.length);
  for (const key of keys) {
    const place = placeBefore[key];
    if (place === NONE) continue;
    const extend = tails.length === 0 || placeBefore[tails[tails.length - 1]] < place;
    const length = extend ? tails.length : partitionPoint(tails.length, (i) => placeBefore[tails[i]] < place);
    parent[key] = length > 0 ? tails[length - 1] : NONE;
    tails[length] = key;
  }
  const anchors = new Uint8Array(placeBefore.length);
  for (let key = tails.at(-1) ?? NONE; key !== NONE; key = parent[key]) anchors[key] = 1;
  return anchors;
}

export function compare(before: Tree, after: Tree): Row[] {
  const [left, right] = [keysOf(before), keysOf(after)];
  const placeBefore = new Int32Array(2 * before.edit.length).fill(NONE);
  left.forEach((key, place) => (placeBefore[key] = place));
  const anchors = anchorsOf(right, placeBefore);

  // Where the compiler defines no order, a value that is listed elsewhere in its block has not moved.
  const drifted = (key: number) => {
    const value = key >> 1;
    const block = after.block(value);
    if (block === NONE || block !== before.block(value) || !anchors[2 * block]) return false;
    return !before.ordered(value) && !after.ordered(value);
  };
  const rows: Row[] = [];
  const add = (key: number, left: boolean, right: boolean) => {
    const row: Row = { value: key >> 1, exit: (key & 1) === 1, left, right, change: "same" };
    if (!before.alive(row.value)) row.change = "added";
    else if (!after.alive(row.value)) row.change = "removed";
    else if (left !== right) row.change = "moved";
    else if (before.edit[row.value] !== after.edit[row.value] && rowText(before, row) !== rowText(after, row))
      row.change = "changed";
    rows.push(row);
  };
  let next = 0;
  const addLeftOnly = () => {
    for (; next < left.length && !anchors[left[next]]; next++) {
      if (!drifted(left[next])) add(left[next], true, false);
    }
  };
  addLeftOnly();
  for (const key of right) {
    add(key, anchors[key] === 1 || drifted(key), true);
    if (!anchors[key]) continue;
    next++;
    addLeftOnly();
  }
  return rows;
}
