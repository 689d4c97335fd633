// Finds the words of a rule's text that stand for the values that it matched.

import type { Match } from "./history";

export interface Piece {
  text: string;
  /** The value that this word matched, if any. */
  value?: number;
}

/** A word can hold alternatives, as `Add(64|32)` does. That makes it a regular expression. */
const WORD = /((?:\w|\(\w*(?:\|\w*)+\))+)/;

export function litPieces(text: string, matches: Match[]): Piece[] {
  const pieces: Piece[] = text.split(WORD).map((each) => ({ text: each }));
  const words = pieces.filter((_, i) => i % 2 === 1);
  const ops = pieces.filter((_, i) => i % 2 === 1 && pieces[i - 1].text.endsWith("("));
  for (const { value, variable, op } of matches) {
    for (const word of words) if (word.text === variable) word.value ??= value;
    // A variable that is followed by no pattern matches any op.
    if (variable !== "" && !text.includes(`${variable}:(`)) continue;
    const word = ops.find((each) => each.value === undefined && new RegExp(`^${each.text}$`).test(op));
    if (word) word.value = value;
  }
  return pieces;
}
