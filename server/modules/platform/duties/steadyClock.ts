import type { App } from '../work/app.ts';

const SMALLEST_JUMP_MILLISECONDS = 3_600_000;
const DOUBTED_MILLISECONDS = 24 * 3_600_000;

/**
 * Gives a function that says whether the clock can be believed, going by the time that has really passed. One that
 * has jumped ahead is doubted for a day, or until it is set back.
 */
export function watchForJumps({ clock }: App): () => boolean {
  const lead = (): number => Date.parse(clock()) - performance.now();
  let believed = { lead: lead(), at: performance.now() };
  return () => {
    const now = { lead: lead(), at: performance.now() };
    const isSteady =
      now.lead - believed.lead < SMALLEST_JUMP_MILLISECONDS || now.at - believed.at > DOUBTED_MILLISECONDS;
    if (isSteady) believed = now;
    return isSteady;
  };
}
