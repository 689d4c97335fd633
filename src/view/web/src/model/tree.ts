import { FRONT, type History, NONE, Role } from "./history";

/** A function after one commit, by replaying its edits as src/model/tree.cpp does. */
export class Tree {
  /** The latest edit of each live value, else `NONE`. */
  readonly edit: Int32Array;
  private readonly previous: Int32Array;
  /** After the values come the heads of their lists, then that of the function's own. */
  private readonly next: Int32Array;
  private readonly count: number;
  private names?: Map<string, number>;
  private listed?: number[];

  constructor(
    readonly history: History,
    readonly commit: number,
  ) {
    this.count = history.role.length;
    this.edit = new Int32Array(this.count).fill(NONE);
    this.previous = this.edit.slice();
    this.next = new Int32Array(2 * this.count + 1).fill(NONE);
    for (let edit = 0, end = history.commits.editEnd[commit]; edit < end; edit++) this.apply(edit);
  }

  alive(value: number): boolean {
    return value >= 0 && this.edit[value] !== NONE;
  }

  block(value: number): number {
    return this.alive(value) ? this.history.edits.block[this.edit[value]] : NONE;
  }

  ordered(value: number): boolean {
    return this.previous[value] !== NONE;
  }

  operands(value: number): Int32Array {
    return this.history.operands(this.alive(value) ? this.history.edits.node[this.edit[value]] : NONE);
  }

  text(value: number): string {
    return this.alive(value) ? this.history.text(this.edit[value]) : "";
  }

  /** The live value of this name, or `NONE`. */
  named(name: string): number {
    this.names ??= new Map(this.listing().map((value) => [this.history.json.names[value], value]));
    return this.names.get(name) ?? NONE;
  }

  /** The live values in the order of `irlog show --tree`. */
  listing(): number[] {
    return (this.listed ??= this.list());
  }

  private head(block: number): number {
    return block === NONE ? 2 * this.count : this.count + block;
  }

  private apply(edit: number): void {
    const { edits } = this.history;
    const { previous, next } = this;
    const value = edits.value[edit];
    const follows = edits.follows[edit];
    const alive = edits.node[edit] !== NONE;
    if (previous[value] !== NONE && !(follows === NONE && alive && edits.block[edit] === this.block(value))) {
      next[previous[value]] = next[value];
      if (next[value] !== NONE) previous[next[value]] = previous[value];
      previous[value] = next[value] = NONE;
    }
    this.edit[value] = alive ? edit : NONE;
    if (follows === NONE) return;
    const before = follows === FRONT ? this.head(edits.block[edit]) : follows;
    previous[value] = before;
    next[value] = next[before];
    if (next[before] !== NONE) previous[next[before]] = value;
    next[before] = value;
  }

  private list(): number[] {
    const unordered = new Map<number, number[]>();
    for (let value = 0; value < this.count; value++) {
      if (!this.alive(value)) continue;
      const holder = this.alive(this.block(value)) ? this.block(value) : NONE;
      if (this.ordered(value) && holder === this.block(value)) continue;
      if (!unordered.get(holder)?.push(value)) unordered.set(holder, [value]);
    }
    const result: number[] = [];
    const seen = new Uint8Array(this.count);
    const add = (value: number) => {
      result.push(value);
      addMembers(value);
    };
    const addMembers = (block: number) => {
      for (let value = this.next[this.head(block)]; value !== NONE; value = this.next[value]) add(value);
      unordered.get(block)?.forEach((value) => this.afterOperands(value, seen, add));
    };
    addMembers(NONE);
    return result;
  }

  /** Without recursion, since a chain of operands can be as long as a block. */
  private afterOperands(root: number, seen: Uint8Array, add: (value: number) => void): void {
    if (seen[root]) return;
    seen[root] = 1;
    const path = [{ value: root, operands: this.operands(root), next: 0 }];
    while (path.length > 0) {
      const top = path[path.length - 1];
      if (top.next === top.operands.length) {
        path.pop();
        add(top.value);
        continue;
      }
      const value = top.operands[top.next++];
      if (seen[value] || !this.alive(value) || this.block(value) !== this.block(top.value)) continue;
      if (this.ordered(value) || this.history.role[value] === Role.block) continue;
      seen[value] = 1;
      path.push({ value, operands: this.operands(value), next: 0 });
    }
  }
}
