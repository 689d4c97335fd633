import type { Match } from "../model/history";

const HUES = 6;

/** The attributes that give a matched value one colour, in the rule and in the IR. */
export function lightOf(matches: Match[], value: number | undefined) {
  const place = matches.findIndex((match) => match.value === value);
  return place < 0 ? {} : { "data-light": place, style: { "--hue": `var(--hue-${place % HUES})` } };
}
