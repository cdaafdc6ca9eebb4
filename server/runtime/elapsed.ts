/** Milliseconds that no setting of the clock moves, and that every thread reads alike. */
export const elapsed = (): number => Number(process.hrtime.bigint() / 1_000_000n);
