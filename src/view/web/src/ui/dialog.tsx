import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** The browser keeps the focus inside, and closes it on Escape. */
export function Dialog({
  name,
  close,
  children,
}: {
  name: string;
  close(): void;
  children: ComponentChildren;
}) {
  const box = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => box.current?.showModal(), []);
  return (
    <dialog
      ref={box}
      aria-label={name}
      onCancel={close}
      onClose={close}
      onClick={({ target }) => target === box.current && close()}
    >
      {children}
    </dialog>
  );
}
