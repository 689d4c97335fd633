// Lines up the final code of one function in two runs. The library has paired their values.

import type { Part } from "../data/part";
import type { VersusJson } from "../data/shapes";
import { anchorsOf, type Change, keysOf } from "./compare";
import { NONE } from "./history";
import type { Tree } from "./tree";

export interface Cell {
  value: number;
  exit: boolean;
  change: Change;
}

/** The left run's line and the right run's. */
export type Cells = (Cell | undefined)[];

export const differ = (cells: Cells) => cells.some((cell) => cell && cell.change !== "same");

export class Versus {
  readonly rows: Cells[] = [];
  /** For each side, the names that the other side's values have here. */
  private readonly names = [new Map<string, string>(), new Map<string, string>()];

  constructor(
    readonly trees: Tree[],
    part: Part<VersusJson>,
  ) {
    const twin = part.column("twin");
    const differs = part.column("differs");
    const [left, right] = trees.map(keysOf);
    const [leftNames, rightNames] = trees.map((tree) => tree.history.json.names);
    const places = new Map(left.map((key, place) => [key, place]));
    const placeLeft = new Int32Array(2 * twin.length).fill(NONE);
    const keyRight = new Map<number, number>();
    for (const key of right) {
      const value = key >> 1;
      const place = twin[value] === NONE ? undefined : places.get(2 * twin[value] + (key & 1));
      if (place === undefined) continue;
      placeLeft[key] = place;
      keyRight.set(left[place], key);
      this.names[0].set(rightNames[value], leftNames[twin[value]]);
      this.names[1].set(leftNames[twin[value]], rightNames[value]);
    }
    const anchors = anchorsOf(right, placeLeft);

    /** `paired` is the right side's key of the pair that the line is in, if it is in one. */
    const cell = (key: number, paired: number | undefined, alone: Change): Cell => {
      const kept = paired !== undefined && anchors[paired] ? "same" : "moved";
      const change = paired === undefined ? alone : differs[paired >> 1] ? "changed" : kept;
      return { value: key >> 1, exit: (key & 1) === 1, change };
    };
    const leftCell = (key: number) => cell(key, keyRight.get(key), "removed");
    const rightCell = (key: number) => cell(key, placeLeft[key] === NONE ? undefined : key, "added");
    let next = 0;
    let waiting: Cell[] = [];
    const fillUpTo = (place: number) => {
      const gone = left.slice(next, place).map(leftCell);
      for (let i = 0; i < Math.max(gone.length, waiting.length); i++) this.rows.push([gone[i], waiting[i]]);
      waiting = [];
      next = place + 1;
    };
    for (const key of right) {
      if (anchors[key]) {
        fillUpTo(placeLeft[key]);
        this.rows.push([leftCell(left[placeLeft[key]]), rightCell(key)]);
      } else waiting.push(rightCell(key));
    }
    fillUpTo(left.length);
  }

  /** A line of the other side, as it would read with the names of `side`. */
  renamed(text: string, side: number): string {
    return text.replace(/[^\s,:]+/g, (word) => this.names[side].get(word) ?? word);
  }
}
