import type { Index } from "../data/shapes";
import { visible } from "./text";

/** The run that is open, and the others if there are any. */
export function RunChoice({ index, choose }: { index: Index; choose(run: string): void }) {
  const several = index.runs.length > 1;
  return (
    <>
      {several && (
        <select aria-label="Run" value={index.run} onChange={(event) => choose(event.currentTarget.value)}>
          {index.runs.map((run) => (
            <option value={run}>{visible(run)}</option>
          ))}
        </select>
      )}
      <span class="faint about" title={visible(index.command)}>
        {visible(several ? index.toolchain : `${index.run} · ${index.toolchain}`)}
      </span>
    </>
  );
}
