import type { Index } from "../data/shapes";
import type { Go } from "./address";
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

/** The run to show beside the open one. */
export function VersusChoice({ index, chosen, go }: { index: Index; chosen: string; go: Go }) {
  const others = index.runs.filter((run) => run !== index.run);
  if (others.length === 0) return null;
  return (
    <select
      aria-label="Compare with"
      value={chosen}
      onChange={(event) => go({ versus: event.currentTarget.value })}
    >
      <option value="">{chosen === "" ? "Compare with…" : "Stop comparing"}</option>
      {others.map((run) => (
        <option value={run}>{visible(`versus ${run}`)}</option>
      ))}
    </select>
  );
}
