import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { rowText } from "../model/compare";
import { NONE, Role } from "../model/history";
import { BLOCK, type Drawing } from "../model/regions";
import type { Tree } from "../model/tree";
import { select } from "../ui/actions";
import type { Scene } from "../ui/scene";
import { classes, counted, visible } from "../ui/text";

/** Another region is drawn only once the steps pause for this many milliseconds. */
const PAUSE = 80;
/** A drawing shrinks to fit, but not so far that it cannot be read. */
const LEAST_SCALE = 0.75;

function blockOf(tree: Tree, value: number): number {
  let block = tree.alive(value) ? value : NONE;
  while (block !== NONE && tree.history.role[block] !== Role.block) block = tree.block(block);
  return block;
}

const fate = (before: boolean, after: boolean) => (before ? (after ? "kept" : "removed") : after && "added");

/** Through the middles of the bends, so that it is smooth. */
function curve(points: Drawing["jumps"][0]["points"]): string {
  const bends = points.slice(1, -1).map(({ x, y }, i) => {
    const next = points[i + 2];
    const end = i + 3 === points.length ? next : { x: (x + next.x) / 2, y: (y + next.y) / 2 };
    return `Q${x} ${y} ${end.x} ${end.y}`;
  });
  return `M${points[0].x} ${points[0].y}${bends.join("")}`;
}

function Picture({ scene, region, focus }: { scene: Scene; region: number; focus: number }) {
  const { before, after, history } = scene;

  const { width, height, blocks, jumps } = scene.func.regions().drawing(region);
  const touched = new Set<number>();
  for (const row of scene.changes) {
    touched.add(blockOf(row.right ? after : before, row.value));
  }
  const jumpFate = (from: number, to: number) =>
    fate(before.operands(from).includes(to), after.operands(from).includes(to));
  const picture = useRef<SVGSVGElement>(null);
  useLayoutEffect(() => {
    picture.current?.querySelector(".focus")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [focus, region]);
  const size = { minWidth: `${width * LEAST_SCALE}px`, maxWidth: `${width * 1.2}px` };
  return (
    <svg ref={picture} viewBox={`0 0 ${width} ${height}`} style={size} aria-label="Control flow">
      <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
        <path d="M0 0L8 4L0 8z" />
      </marker>
      {jumps.map(({ from, to, points }) => {
        const state = jumpFate(from, to);
        return state && <path class={`jump ${state}`} d={curve(points)} marker-end="url(#arrow)" />;
      })}
      {blocks.map(({ block, beside, x, y }) => {
        const outside = beside !== undefined;
        if (outside && !jumpFate(block, beside) && !jumpFate(beside, block)) return null;
        const state = fate(before.alive(block), after.alive(block));
        const tree = after.alive(block) ? after : before;

        return (
          state && (
            <g
              class={classes(
                "block",
                state,
                touched.has(block) && "touched",
                block === focus && !outside && "focus",
                outside && "outside",
              )}
              data-value={block}
              transform={`translate(${x} ${y})`}
              onClick={() => select(scene, block)}
            >
              <title>{visible(tree.text(block))}</title>
              <rect x={-BLOCK.width / 2} y={-BLOCK.height / 2} {...BLOCK} rx="6" />
              <text y="-1">{visible(history.json.names[block].slice(0, 8))}</text>
              <text y="10" class="exit">
                {visible(rowText(tree, { value: block, exit: true }).split(" ")[0].slice(0, 9))}
              </text>
            </g>
          )
        );
      })}
    </svg>
  );
}

export function Graph({ scene }: { scene: Scene }) {
  const { before, after, address, go } = scene;
  const { members, regionOf } = scene.func.regions();
  const value = scene.chosenLast && scene.selected !== NONE ? scene.selected : scene.focus;
  const focus = blockOf(after.alive(value) ? after : before, value);
  const named = Number(address.region) - 1;
  const wanted = members[named] ? named : (regionOf.get(focus) ?? 0);
  const [region, setRegion] = useState(wanted);
  useEffect(() => {
    const timer = setTimeout(() => setRegion(wanted), PAUSE);
    return () => clearTimeout(timer);
  }, [wanted]);
  if (members.length === 0) return <p class="hint">This function has no blocks.</p>;

  const live = members.map((blocks) => blocks.filter((block) => after.alive(block)).length);
  const turn = (label: string, sign: string, to: number) => (
    <button class="arrow" aria-label={label} disabled={to < 0} onClick={() => go({ region: String(to + 1) })}>
      {sign}
    </button>
  );
  return (
    <>
      <header>
        <span class="faint grow">
          {counted(
            live.reduce((sum, count) => sum + count),
            "block",
          )}
        </span>
        {members.length > 1 && (
          <>
            <span class="faint">{`region ${region + 1} of ${members.length}`}</span>
            {turn(
              "Previous region",
              "‹",
              live.findLastIndex((count, i) => i < wanted && count > 0),
            )}
            {turn(
              "Next region",
              "›",
              live.findIndex((count, i) => i > wanted && count > 0),
            )}
          </>
        )}
      </header>
      <div class="graph">
        <Picture scene={scene} region={region} focus={focus} />
      </div>
    </>
  );
}
