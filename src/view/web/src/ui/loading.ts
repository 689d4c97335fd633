import { useLayoutEffect, useMemo, useState } from "preact/hooks";

export interface Loading<T> {
  value?: T;
  error?: Error;
}

const PENDING = {};

/** What `start` comes to. It starts again when `inputs` change, and never gives a stale result. */
export function useLoading<T>(start: () => Promise<T> | undefined, inputs: unknown[]): Loading<T> {
  const promise = useMemo(start, inputs);
  const [settled, settle] = useState<Loading<T> & { promise?: Promise<T> }>({});
  useLayoutEffect(() => {
    let wanted = true;
    promise?.then(
      (value) => wanted && settle({ promise, value }),
      (error: Error) => wanted && settle({ promise, error }),
    );
    return () => void (wanted = false);
  }, [promise]);
  return settled.promise === promise ? settled : PENDING;
}
