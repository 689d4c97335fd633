// Histograms and scatter plots, as SVG so that each bar and dot can be pointed at.

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Histogram } from "../data/shapes";
import { counted, visible, withCommas } from "../ui/text";

const MARGIN = { left: 42, right: 14, top: 8, bottom: 20 };
const MOST_BARS = 40;
/** Dots nearer than this many pixels become one, so that there are never too many to draw. */
const GRAIN = 3;

/** The least of 1, 2, 5, 10 and so on that cuts `range` into at most `parts`. */
function roundStep(range: number, parts: number): number {
  for (let power = 1; ; power *= 10) {
    const factor = [1, 2, 5].find((each) => each * power * parts >= range);
    if (factor) return factor * power;
  }
}

/** From 0 to a round number. */
function axis(most: number, from: number, to: number) {
  const step = roundStep(most, 5);
  const ticks = Array.from({ length: Math.max(Math.ceil(most / step), 1) + 1 }, (_, i) => i * step);
  return { ticks, at: (n: number) => from + ((to - from) * n) / ticks[ticks.length - 1] };
}

function frameFor(width: number, height: number, most: { x: number; y: number }) {
  const x = axis(most.x, MARGIN.left, width - MARGIN.right);
  return { width, height, x, y: axis(most.y, height - MARGIN.bottom, MARGIN.top) };
}

interface ChartProps {
  title: string;
  frame: ReturnType<typeof frameFor>;
  children: ComponentChildren;
}

function Chart({ title, frame: { width, height, x, y }, children }: ChartProps) {
  return (
    <>
      <figcaption>{title}</figcaption>
      <svg viewBox={`0 0 ${width} ${height}`} aria-label={title}>
        {y.ticks.map((n) => (
          <g class="tick up" transform={`translate(${MARGIN.left} ${y.at(n)})`}>
            <path d={`M0 0H${width - MARGIN.left - MARGIN.right}`} />
            <text x="-5" y="3">
              {withCommas(n)}
            </text>
          </g>
        ))}
        {x.ticks.map((n) => (
          <text class="tick across" x={x.at(n)} y={height - 6}>
            {withCommas(n)}
          </text>
        ))}
        {children}
      </svg>
    </>
  );
}

export function Bars({ title, histogram }: { title: string; histogram: Histogram }) {
  const end = (histogram.at(-1)?.[0] ?? 0) + 1;
  const step = roundStep(end, MOST_BARS);
  const bins = new Array<number>(Math.ceil(end / step)).fill(0);
  for (const [n, registers] of histogram) bins[Math.floor(n / step)] += registers;
  const frame = frameFor(250, 130, { x: bins.length * step, y: Math.max(...bins) });
  const { x, y } = frame;
  const bar = (count: number, first: number) => (
    <rect
      class="column"
      x={x.at(first)}
      width={x.at(step) - x.at(0)}
      y={y.at(count)}
      height={y.at(0) - y.at(count)}
    >
      <title>{`${step > 1 ? `${first}–${first + step - 1}` : first}: ${counted(count, "register")}`}</title>
    </rect>
  );
  return (
    <figure>
      <Chart title={title} frame={frame}>
        {bins.map((count, i) => count > 0 && bar(count, i * step))}
      </Chart>
    </figure>
  );
}

interface ScatterProps {
  title: string;
  across: string;
  up: string;
  points: { name: string; x: number; y: number }[];
  choose(point: number): void;
}

function dotsOf(points: ScatterProps["points"]) {
  const most = points.reduce((a, b) => ({ x: Math.max(a.x, b.x), y: Math.max(a.y, b.y) }), { x: 0, y: 0 });
  const frame = frameFor(500, 190, most);
  const dots = new Map<string, { first: number; others: number }>();
  points.forEach(({ x, y }, first) => {
    const cell = [frame.x.at(x), frame.y.at(y)].map((pixel) => Math.round(pixel / GRAIN)).join();
    const dot = dots.get(cell);
    if (dot) dot.others++;
    else dots.set(cell, { first, others: 0 });
  });
  return { frame, dots: [...dots.values()] };
}

export function Scatter({ title, across, up, points, choose }: ScatterProps) {
  const { frame, dots } = useMemo(() => dotsOf(points), [points]);
  return (
    <figure class="wide">
      <Chart title={title} frame={frame}>
        {dots.map(({ first, others }) => {
          const { name, x, y } = points[first];
          const more = others > 0 ? `, and ${withCommas(others)} more` : "";
          const radius = Math.min(3 + Math.log2(others + 1), 6);
          return (
            <circle
              class="dot"
              cx={frame.x.at(x)}
              cy={frame.y.at(y)}
              r={radius}
              onClick={() => choose(first)}
            >
              <title>{`${visible(name)}: ${across} ${x}, ${up} ${y}${more}`}</title>
            </circle>
          );
        })}
      </Chart>
    </figure>
  );
}
