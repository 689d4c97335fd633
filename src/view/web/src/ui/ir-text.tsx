import { classes, visible } from "./text";

/** A phi can have thousands of operands, and a row has room for a few dozen. */
const MOST_WORDS = 120;

interface Props {
  text: string;
  /** The same value's other line. Words that it lacks are marked. */
  other?: string;
  /** The values that words name. */
  names?: Map<string, number>;
  /** The class that lights a value. */
  light?(value: number): string | undefined;
}

function kindOf(word: string, previous: string | undefined): string | undefined {
  if (previous === "=") return "op";
  if (word === "=" || word.startsWith("<")) return "type";
  return /^[[{]/.test(word) ? "attribute" : undefined;
}

/** One line of IR. A click on a name reaches whatever listens above, which finds it in `data-value`. */
export function IrText({ text, other, names, light }: Props) {
  const words = text.split(" ", MOST_WORDS);
  const others = other === undefined ? undefined : new Set(other.split(" "));
  return (
    <code class="ir" title={visible(text)}>
      {words.map((word, i) => {
        const value = names?.get(word) ?? names?.get(word.replace(/[:,]$/, ""));
        const kind = value === undefined ? kindOf(word, words[i - 1]) : classes("name", light?.(value));
        return (
          <>
            {i > 0 && " "}
            <span class={classes(kind, others && !others.has(word) && "differs")} data-value={value}>
              {visible(word)}
            </span>
          </>
        );
      })}
    </code>
  );
}
