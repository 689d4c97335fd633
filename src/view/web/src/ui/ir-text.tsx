import type { Match } from "../model/history";
import { lightOf } from "./lights";
import { classes, visible } from "./text";

/** A phi can have thousands of operands, and a row has room for a few dozen. */
const MOST_WORDS = 120;

/** In a long line, a longer type or symbol would push the operands out of sight. */
const LONG_LINE = 46;
const LONG_WORD = 22;

/** What is in brackets is one word, spaces and all. */
function wordsOf(text: string): string[] {
  const words: string[] = [];
  let depth = 0;
  for (const piece of text.split(" ", MOST_WORDS)) {
    words.push(depth > 0 ? `${words.pop()} ${piece}` : piece);
    depth = Math.max(depth + piece.split(/[[{]/).length - piece.split(/[\]}]/).length, 0);
  }
  return words;
}

const clipped = (word: string) =>
  word.length > LONG_WORD ? `${word.slice(0, LONG_WORD - 2)}…${word.at(-1)}` : word;

interface Props {
  text: string;
  /** The same value's other line. Words that it lacks are marked. */
  other?: string;
  /** The values that words name. */
  names?: Map<string, number>;
  matches?: Match[];
  chosen?: number;
}

function kindOf(word: string, previous: string | undefined): string | undefined {
  if (previous === "=") return "op";
  if (word === "=" || word.startsWith("<")) return "type";
  return /^[[{]/.test(word) ? "attribute" : undefined;
}

/** One line of IR. A click on a name reaches whatever listens above, which finds it in `data-value`. */
export function IrText({ text, other, names, matches = [], chosen }: Props) {
  const words = wordsOf(text);
  const others = other === undefined ? undefined : new Set(wordsOf(other));
  return (
    <code class="ir" title={visible(text)}>
      {words.map((word, i) => {
        const value = names?.get(word) ?? names?.get(word.replace(/[:,]$/, ""));
        const kind =
          value === undefined ? kindOf(word, words[i - 1]) : classes("name", value === chosen && "chosen");
        const differs = others && !others.has(word);
        return (
          <>
            {i > 0 && " "}
            <span class={classes(kind, differs && "differs")} data-value={value} {...lightOf(matches, value)}>
              {visible(
                text.length > LONG_LINE && !differs && (kind === "type" || kind === "attribute")
                  ? clipped(word)
                  : word,
              )}
            </span>
          </>
        );
      })}
    </code>
  );
}
