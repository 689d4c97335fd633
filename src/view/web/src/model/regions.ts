// A drawing of the control flow that no step can disturb: it has a place for every block and jump
// that the function ever had. Laying out a thousand blocks takes many seconds and gives a picture
// that nobody can read, so a large function is cut into regions, each drawn by itself.

import dagre from "@dagrejs/dagre";
import { type History, Role } from "./history";

const REGION_BLOCKS = 40;
/** How many of a block's neighbours in other regions are drawn, each way. */
const NEIGHBOURS = 3;
export const BLOCK = { width: 58, height: 30 };

interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  width: number;
  height: number;
  blocks: Map<number, Point>;
  jumps: { from: number; to: number; points: Point[] }[];
}

export class Regions {
  readonly members: number[][] = [];
  readonly regionOf = new Map<number, number>();
  private readonly links = new Map<number, { out: Set<number>; in: Set<number> }>();
  private readonly drawings: Drawing[] = [];

  constructor(history: History) {
    const { role, edits } = history;
    role.forEach(
      (kind, value) => kind === Role.block && this.links.set(value, { out: new Set(), in: new Set() }),
    );
    edits.value.forEach((from, edit) => {
      if (role[from] !== Role.block) return;
      for (const to of history.operands(edits.node[edit])) {
        if (role[to] !== Role.block) continue;
        this.links.get(from)?.out.add(to);
        this.links.get(to)?.in.add(from);
      }
    });
    // Depth first, so that a region is mostly one arm of a branch.
    const pending = [...this.links.keys()].reverse();
    for (let block; (block = pending.pop()) !== undefined;) {
      if (this.regionOf.has(block)) continue;
      const region = Math.floor(this.regionOf.size / REGION_BLOCKS);
      this.regionOf.set(block, region);
      (this.members[region] ??= []).push(block);
      pending.push(...[...(this.links.get(block)?.out ?? [])].reverse());
    }
  }

  drawing(region: number): Drawing {
    return (this.drawings[region] ??= this.draw(region));
  }

  private draw(region: number): Drawing {
    const graph = new dagre.graphlib.Graph();
    graph.setGraph({ nodesep: 14, edgesep: 8, ranksep: 22, marginx: 12, marginy: 12 });
    const link = (from: number, to: number) => {
      for (const block of [from, to]) graph.setNode(String(block), { ...BLOCK });
      graph.setEdge(String(from), String(to), {});
    };
    const inside = (block: number) => this.regionOf.get(block) === region;
    const outside = (blocks: Set<number>) => [...blocks].filter((each) => !inside(each)).slice(0, NEIGHBOURS);
    for (const block of this.members[region]) {
      const links = this.links.get(block);
      graph.setNode(String(block), { ...BLOCK });
      if (!links) continue;
      for (const to of [...[...links.out].filter(inside), ...outside(links.out)]) link(block, to);
      for (const from of outside(links.in)) link(from, block);
    }
    dagre.layout(graph);
    return {
      width: graph.graph().width ?? 0,
      height: graph.graph().height ?? 0,
      blocks: new Map(graph.nodes().map((name) => [Number(name), graph.node(name)])),
      jumps: graph.edges().map((e) => ({ from: Number(e.v), to: Number(e.w), points: graph.edge(e).points })),
    };
  }
}
