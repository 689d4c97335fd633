// What the pages that are not about one history share.

import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Index } from "../data/shapes";
import { flipTheme } from "../ui/actions";
import type { Address, Go } from "../ui/address";
import { List } from "../ui/list";
import { visible } from "../ui/text";

export interface PageProps {
  index: Index;
  address: Address;
  go: Go;
}

interface BarProps extends Omit<PageProps, "address"> {
  title: string;
  children: ComponentChildren;
}

export function PageBar({ index, go, title, children }: BarProps) {
  useLayoutEffect(() => void (document.title = `${visible(title)} · irlog`), [title]);
  return (
    <header class="top">
      <div class="bar">
        <span class="logo">irlog</span>
        <h1>{visible(title)}</h1>
        {children}
        <button class="toggle" aria-label="Light or dark" onClick={() => flipTheme({ go })}>
          ◐
        </button>
      </div>
      {index.gap && <p role="alert">{visible(`${index.run} is incomplete: ${index.gap}`)}</p>}
    </header>
  );
}

interface ChooserProps {
  title: string;
  names: string[];
  chosen: string;
  choose(name: string): void;
}

export function Chooser({ title, names, chosen, choose }: ChooserProps) {
  const draw = (name: string) => (
    <button class="item" aria-current={name === chosen} title={visible(name)} onClick={() => choose(name)}>
      <code>{visible(name)}</code>
    </button>
  );
  return (
    <nav class="log">
      <h3>{title}</h3>
      <List name={title} items={names} rowHeight={24} row={draw} reveal={names.indexOf(chosen)} />
    </nav>
  );
}
