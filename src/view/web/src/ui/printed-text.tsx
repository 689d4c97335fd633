import type { Tree } from "../model/tree";
import { classes, visible } from "./text";

/** A list literal can be one line. */
const MOST_WORDS = 400;
const GAPS = /([\s()[\]{},;]+)/;

const knownNames = new WeakMap<Tree, Map<string, number>>();

function namesIn(tree: Tree): Map<string, number> {
  const names =
    knownNames.get(tree) ?? new Map(tree.listing().map((value) => [tree.history.json.names[value], value]));
  knownNames.set(tree, names);
  return names;
}

interface Props {
  text: string;
  /** The line's other text. Words that it lacks are marked. */
  other?: string;
  tree: Tree;
  chosen: number;
}

/** One line of a tree IR. As with `IrText`, a name has its value in `data-value`. */
export function PrintedText({ text, other, tree, chosen }: Props) {
  const others = other === undefined ? undefined : new Set(other.split(GAPS));
  return (
    <code class="ir" title={visible(text)}>
      {text.split(GAPS, MOST_WORDS).map((word, i) => {
        if (i % 2 === 1 || word === "") return visible(word);
        const value = namesIn(tree).get(word);
        const kind = classes(
          value !== undefined && "name",
          value === chosen && "chosen",
          others?.has(word) === false && "differs",
        );
        return (
          <span class={kind} data-value={value}>
            {visible(word)}
          </span>
        );
      })}
    </code>
  );
}
