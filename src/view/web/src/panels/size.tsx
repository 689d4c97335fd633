import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import type { Pass } from "../data/shapes";
import type { Scene } from "../ui/scene";
import { visible, withCommas } from "../ui/text";

/** Room under the plot for its legend. */
const LEGEND = 76;

/** A canvas cannot use the style sheet's colours, so they are looked up at each drawing. */
const colour = (name: string) => () => getComputedStyle(document.documentElement).getPropertyValue(name);

function optionsFor(passes: Pass[], current: () => number): uPlot.Options {
  const line = { stroke: colour("--rule"), width: 1 };
  const axis = { stroke: colour("--faint"), grid: line, ticks: line, font: "11px system-ui, sans-serif" };
  const markCurrent = (plot: uPlot) => {
    plot.ctx.fillStyle = colour("--accent")();
    plot.ctx.fillRect(plot.valToPos(current(), "x", true) - 1, plot.bbox.top, 2, plot.bbox.height);
  };
  return {
    width: 0,
    height: 0,
    scales: { x: { time: false }, y: { range: (_, __, most) => [0, 1.05 * most] } },
    cursor: { y: false, drag: { x: false } },
    axes: [
      { ...axis, size: 28, incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500] },
      { ...axis, size: 62, space: 50 },
    ],
    hooks: { draw: [markCurrent] },
    series: [
      { label: "pass", value: (_, __, ___, i) => visible(passes[i ?? current()].name) },
      ...Object.keys(passes[0].counts).map((label, i): uPlot.Series => ({
        label,
        stroke: colour(`--hue-${i % 6}`),
        width: 1.5,
        points: { show: false },
        value: (_, __, ___, at) => withCommas(passes[at ?? current()].counts[label]),
      })),
    ],
  };
}

export function Size({ scene }: { scene: Scene }) {
  const { passes } = scene.history.json;
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>();
  const latest = useRef(scene);
  latest.current = scene;
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const counts = Object.keys(passes[0].counts).map((name) => passes.map((pass) => pass.counts[name]));
    const options = optionsFor(passes, () => passes.indexOf(latest.current.pass));
    const size = () => ({ width: element.clientWidth, height: Math.max(element.clientHeight - LEGEND, 80) });
    const chart = new uPlot({ ...options, ...size() }, [passes.map((_, i) => i), ...counts], element);
    chart.over.onclick = () => latest.current.go({ at: passes[chart.cursor.idx ?? 0].rev });
    const observer = new ResizeObserver(() => chart.setSize(size()));
    observer.observe(element);
    plot.current = chart;
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, [passes]);
  useLayoutEffect(() => {
    const frame = requestAnimationFrame(() => {
      plot.current?.redraw(false);
      plot.current?.setLegend({ idx: passes.indexOf(scene.pass) });
    });
    return () => cancelAnimationFrame(frame);
  }, [scene.pass, scene.address.theme]);
  return (
    <>
      <header class="faint">The size after each pass. Click to go there.</header>
      <div class="chart" ref={box} />
    </>
  );
}
