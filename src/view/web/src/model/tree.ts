import { FRONT, type History, NONE, Role } from "./history";

/** A function after one commit, by replaying its edits as src/model/tree.cpp does. */
export class Tree {
  /** The latest edit of each live value, else `NONE`. */
  readonly edit: Int32Array;
  private readonly previous: Int32Array;
  /** After the values come the heads of their lists, then that of the function's own. */
  private readonly next: Int32Array;
  private readonly count: number;

  private listed?: number[];

  /** It goes on from `earlier`, a tree of an earlier commit, if there is one. */
  constructor(
    readonly history: History,
    readonly commit: number,
    earlier?: Tree,
  ) {
    this.count = history.role.length;
    const start = (from: Int32Array | undefined, size: number) =>
      from?.slice() ?? new Int32Array(size).fill(NONE);
    this.edit = start(earlier?.edit, this.count);
    this.previous = start(earlier?.previous, this.count);
    this.next = start(earlier?.next, 2 * this.count + 1);
    const { editEnd } = history.commits;
    for (let edit = earlier ? editEnd[earlier.commit] : 0; edit < editEnd[commit]; edit++) this.apply(edit);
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
    // The values without a defined place, as lists laid out like `next`.
    const unordered = new Int32Array(this.next.length).fill(NONE);
    for (let value = this.count - 1; value >= 0; value--) {
      if (!this.alive(value)) continue;
      const block = this.block(value);
      const holder = this.alive(block) ? block : NONE;
      if (this.ordered(value) && holder === block) continue;
      unordered[value] = unordered[this.head(holder)];
      unordered[this.head(holder)] = value;
    }
    const result: number[] = [];
    const seen = new Uint8Array(this.count);
    // Without recursion, since a tree IR nests to any depth.
    const pending: number[] = [];
    const members: number[] = [];
    const add = (value: number) => void members.push(value);
    for (let block: number | undefined = NONE; block !== undefined; block = pending.pop()) {
      if (block !== NONE) result.push(block);
      for (let value = this.next[this.head(block)]; value !== NONE; value = this.next[value]) add(value);
      for (let value = unordered[this.head(block)]; value !== NONE; value = unordered[value]) {
        if (!seen[value]) this.afterOperands(value, seen, add);
      }
      for (let value; (value = members.pop()) !== undefined;) pending.push(value);
    }
    return result;
  }

  /** Without recursion, since a chain of operands can be as long as a block. */
  private afterOperands(root: number, seen: Uint8Array, add: (value: number) => void): void {
    const path: number[] = [];
    for (let value: number | undefined = root; value !== undefined;) {
      seen[value] = 1;
      const operand = this.unseenOperand(value, seen);
      if (operand === NONE) add(value);
      else path.push(value);
      value = operand === NONE ? path.pop() : operand;
    }
  }

  private unseenOperand(user: number, seen: Uint8Array): number {
    const { nodes, edits, role } = this.history;
    const node = edits.node[this.edit[user]];
    for (let at = node > 0 ? nodes.operandEnd[node - 1] : 0; at < nodes.operandEnd[node]; at++) {
      const value = nodes.operand[at];
      if (seen[value] || !this.alive(value) || this.block(value) !== this.block(user)) continue;
      if (!this.ordered(value) && role[value] !== Role.block) return value;
    }
    return NONE;
  }
}
