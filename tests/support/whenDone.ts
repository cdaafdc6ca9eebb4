import { onTestFinished } from 'vitest';

const outsideTests = [];

/** Tidies up when the test ends. A script that borrows the tests' stand-ins calls `done` itself. */
export const whenDone = (tidy) => (process.env.VITEST ? onTestFinished(tidy) : outsideTests.push(tidy));

export async function done() {
  while (outsideTests.length > 0) await outsideTests.pop()();
}
