import { Refusal } from './refusal.ts';

/** What became of one item of a list. A refusal of one does not stop the rest. */
export type Outcome<T> = T | Refusal;

export function orThrow<T>(outcome: Outcome<T>): T {
  if (outcome instanceof Refusal) throw outcome;
  return outcome;
}

/** For a command that takes a list, and was given one item. Its result may be nothing. */
export const onlyOutcome = <T>(outcomes: readonly Outcome<T>[]): T => orThrow(outcomes[0] as Outcome<T>);

/** `step` must change nothing before it refuses, as the transaction goes on. */
export async function attemptEach<In, Out>(
  items: readonly In[],
  step: (item: In) => Out | Promise<Out>,
): Promise<Outcome<Out>[]> {
  const outcomes: Outcome<Out>[] = [];
  for (const item of items) {
    try {
      outcomes.push(await step(item));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outcomes.push(error);
    }
  }
  return outcomes;
}

/** Takes the next step with all that have not been refused, at once. Each outcome keeps its place. */
export async function withAccepted<In, Out>(
  outcomes: readonly Outcome<In>[],
  step: (accepted: In[]) => Promise<Outcome<Out>[]>,
): Promise<Outcome<Out>[]> {
  const accepted = outcomes.filter((outcome): outcome is In => !(outcome instanceof Refusal));
  const results = accepted.length > 0 ? await step(accepted) : [];
  let next = 0;
  return outcomes.map((outcome) =>
    outcome instanceof Refusal ? outcome : (results[next++] as Outcome<Out>),
  );
}
