import type { ComponentChildren } from "preact";
import type { ConflictGraph } from "../data/shapes";
import { select } from "../ui/actions";
import type { Scene } from "../ui/scene";
import { classes, visible, withCommas } from "../ui/text";

const RADIUS = 140;
/** Room for the names around the circle. */
const REACH = 250;
/** Steps of this many degrees keep any number of hues apart. */
const GOLDEN_ANGLE = 137.5;

interface Props {
  scene: Scene;
  graph: ConflictGraph;
  children: ComponentChildren;
}

/** On a circle: these graphs are so dense that a layout by forces makes a ball of them. */
export function Conflicts({ scene, graph: { total, nodes, conflicts }, children }: Props) {
  const degrees = (i: number) => (360 * i) / nodes.length;
  const point = (i: number) =>
    [Math.cos, Math.sin].map((f) => (RADIUS * f((degrees(i) * Math.PI) / 180)).toFixed(1)).join(" ");
  const chords = (pairs: typeof conflicts) => pairs.map(([a, b]) => `M${point(a)}L${point(b)}`).join("");
  const chosen = nodes.findIndex(({ value }) => value === scene.selected);
  const own = conflicts.filter((pair) => pair.includes(chosen));
  const near = new Set([chosen, ...own.flat()]);
  const colours = [...new Set(nodes.map((node) => node.colour))].sort();
  const part =
    total > nodes.length ? `: the ${nodes.length} of ${withCommas(total)} registers with the most` : "";
  return (
    <figure class="wide">
      <figcaption>
        <span class="grow">Conflicts{part}</span>
        {children}
      </figcaption>
      <svg viewBox={`${-REACH} ${-REACH} ${2 * REACH} ${2 * REACH}`} aria-label="Conflict graph">
        <path class="chords" d={chords(conflicts)} />
        <path class="chords own" d={chords(own)} />
        {nodes.map(({ value, colour }, i) => {
          const flipped = degrees(i) > 90 && degrees(i) < 270;
          const label = visible(`${scene.history.json.names[value]} ${colour}`.trim());
          return (
            <g
              class={classes("register", chosen >= 0 && !near.has(i) && "far")}
              transform={`rotate(${degrees(i)}) translate(${RADIUS}) rotate(${flipped ? 180 : 0})`}
              onClick={() => select(scene, value)}
            >
              <circle
                r="6"
                style={{ fill: colour && `hsl(${colours.indexOf(colour) * GOLDEN_ANGLE} 70% 55%)` }}
              />
              <text x={flipped ? -10 : 10} y="3" text-anchor={flipped ? "end" : "start"}>
                {label}
              </text>
            </g>
          );
        })}
      </svg>
    </figure>
  );
}
