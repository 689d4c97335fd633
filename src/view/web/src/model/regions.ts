// A drawing of the control flow that no step can disturb: it has a place for every block and jump
// that the function ever had. Laying out a thousand blocks takes many seconds and gives a picture
// that nobody can read, so a large function is cut into regions, each drawn by itself.

import dagre from "@dagrejs/dagre";
import { type History, Role } from "./history";

/** Up to this many blocks are drawn as one. */
const WHOLE_BLOCKS = 80;
const REGION_BLOCKS = 32;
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
  /** A block of another region is drawn `beside` each block here that it is linked to. */
  blocks: (Point & { block: number; beside?: number })[];
  jumps: { from: number; to: number; points: Point[] }[];
}

type Links = Map<number, { out: Set<number>; in: Set<number> }>;

function linksOf(history: History): Links {
  const { role, edits } = history;
  const links: Links = new Map();
  role.forEach((kind, value) => kind === Role.block && links.set(value, { out: new Set(), in: new Set() }));
  edits.value.forEach((from, edit) => {
    if (role[from] !== Role.block) return;
    for (const to of history.operands(edits.node[edit])) {
      if (role[to] !== Role.block) continue;
      links.get(from)?.out.add(to);
      links.get(to)?.in.add(from);
    }
  });
  return links;
}

/** Reverse postorder, which keeps the arms of a branch together, before where they join. */
function flowOrder(links: Links): number[] {
  const seen = new Set<number>();
  const visit = (block: number) => (seen.add(block), { block, rest: [...(links.get(block)?.out ?? [])] });
  return [...links.keys()].flatMap((root) => {
    const finished = [];
    for (const path = seen.has(root) ? [] : [visit(root)]; path.length > 0;) {
      const { block, rest } = path[path.length - 1];
      const next = rest.pop();
      if (next === undefined) {
        finished.push(block);
        path.pop();
      } else if (!seen.has(next)) {
        path.push(visit(next));
      }
    }
    return finished.reverse();
  });
}

export class Regions {
  readonly members: number[][] = [];
  readonly regionOf = new Map<number, number>();
  private readonly links: Links;
  private readonly drawings: Drawing[] = [];

  constructor(history: History) {
    this.links = linksOf(history);
    const order = flowOrder(this.links);
    const size = order.length <= WHOLE_BLOCKS ? WHOLE_BLOCKS : REGION_BLOCKS;
    order.forEach((block, i) => {
      const region = Math.floor(i / size);
      this.regionOf.set(block, region);
      (this.members[region] ??= []).push(block);
    });
  }

  drawing(region: number): Drawing {
    return (this.drawings[region] ??= this.draw(region));
  }

  private draw(region: number): Drawing {
    const graph = new dagre.graphlib.Graph<{ block: number; beside?: number }>();
    graph.setGraph({ nodesep: 12, edgesep: 6, ranksep: 20, marginx: 12, marginy: 12 });
    const inside = (block: number) => this.regionOf.get(block) === region;
    const node = (block: number, beside?: number) => {
      const name = inside(block) ? `${block}` : `${block} ${beside}`;
      graph.setNode(name, { ...BLOCK, block, beside: inside(block) ? undefined : beside });
      return name;
    };
    const outside = (blocks: Iterable<number> = []) =>
      [...blocks].filter((each) => !inside(each)).slice(0, NEIGHBOURS);
    for (const block of this.members[region]) {
      const here = node(block);
      const links = this.links.get(block);
      const targets = [...(links?.out ?? [])];
      for (const to of [...targets.filter(inside), ...outside(targets)])
        graph.setEdge(here, node(to, block), {});
      for (const from of outside(links?.in)) graph.setEdge(node(from, block), here, {});
    }
    dagre.layout(graph);
    return {
      width: graph.graph().width ?? 0,
      height: graph.graph().height ?? 0,
      blocks: graph.nodes().map((name) => graph.node(name)),
      jumps: graph.edges().map((e) => ({
        from: graph.node(e.v).block,
        to: graph.node(e.w).block,
        points: graph.edge(e).points,
      })),
    };
  }
}
