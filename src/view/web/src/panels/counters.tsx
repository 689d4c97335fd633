import type { Scene } from "../ui/scene";
import { visible, withCommas } from "../ui/text";
import { isWhole, WholeToggle } from "./report";

/** `irlog stats stg` as bars. */
export function Counters({ scene }: { scene: Scene }) {
  const counters = Object.entries(isWhole(scene) ? scene.func.index.counters : scene.history.json.counters);
  const most = Math.max(1, ...counters.map(([, count]) => count));
  return (
    <>
      <header>
        <span class="faint grow">The compiler's counters</span>
        <WholeToggle scene={scene} />
      </header>
      <div class="report">
        {counters.map(([name, count]) => (
          <p class="counter" style={{ "--share": `${(100 * count) / most}%` }}>
            <code>{visible(name)}</code>
            <span class="meter">{withCommas(count)}</span>
          </p>
        ))}
      </div>
    </>
  );
}
