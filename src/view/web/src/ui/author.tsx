import type { History } from "../model/history";
import { classes, visible } from "./text";

export const Inferred = () => (
  <span class="inferred" title="Worked out by irlog, not reported by the compiler">
    inferred
  </span>
);

export function Author({ history, commit }: { history: History; commit: number }) {
  return (
    <>
      <span class={classes("author", history.rule(commit) && "by-rule")}>
        {visible(history.author(commit))}
      </span>
      {history.commits.inferred[commit] === 1 && <Inferred />}
    </>
  );
}
