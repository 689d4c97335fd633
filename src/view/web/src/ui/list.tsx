import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const SPARE_ROWS = 4;

interface Props<Item> {
  name: string;
  items: Item[];
  rowHeight: number;
  row(item: Item, index: number): ComponentChildren;
  /** A row that is scrolled into sight whenever it, or `occasion`, changes. */
  reveal?: number;
  occasion?: unknown;
}

/** Rows of one height, of which only those in sight exist. */
export function List<Item>({ name, items, rowHeight, row, reveal = -1, occasion }: Props<Item>) {
  const box = useRef<HTMLDivElement>(null);
  const sight = useRef({ top: 0, height: 0, reveal: -1, occasion }).current;
  const [, redraw] = useState({});

  // Decided before drawing, so that a step draws its rows once.
  if (sight.height > 0 && (sight.reveal !== reveal || sight.occasion !== occasion)) {
    Object.assign(sight, { reveal, occasion });
    const y = reveal * rowHeight - sight.top;
    if (reveal >= 0 && (y < rowHeight || y > sight.height - 2 * rowHeight)) sight.top += y - sight.height / 3;
  }
  sight.top = Math.max(Math.min(sight.top, items.length * rowHeight - sight.height), 0);
  const top = Math.round(sight.top);
  useLayoutEffect(() => {
    if (box.current && Math.abs(box.current.scrollTop - top) > 1) box.current.scrollTop = top;
  }, [top]);
  useLayoutEffect(() => {
    const measure = () => {
      sight.height = box.current?.clientHeight ?? 0;
      redraw({});
    };
    measure();
    const observer = new ResizeObserver(measure);
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  const first = Math.max(Math.floor(top / rowHeight) - SPARE_ROWS, 0);
  const end = Math.ceil((top + sight.height) / rowHeight) + SPARE_ROWS;
  const onScroll = () => {
    const now = box.current?.scrollTop ?? 0;
    if (Math.abs(now - sight.top) <= 1) return;
    sight.top = now;
    redraw({});
  };
  return (
    <div class="list" role="group" aria-label={name} ref={box} onScroll={onScroll}>
      <div style={{ height: `${items.length * rowHeight}px`, paddingTop: `${first * rowHeight}px` }}>
        {items.slice(first, end).map((item, i) => (
          <div key={first + i} class="slot" style={{ height: `${rowHeight}px` }}>
            {row(item, first + i)}
          </div>
        ))}
      </div>
    </div>
  );
}
