/** Works out each answer once, for as long as the function that it gives is kept. */
export function memoize<Args extends unknown[], Answer>(
  answer: (...args: Args) => Answer,
  keyOf: (...args: Args) => unknown = (...args) => args.join(),
): (...args: Args) => Answer {
  const answers = new Map<unknown, Answer>();
  return (...args) => {
    const key = keyOf(...args);
    if (!answers.has(key)) answers.set(key, answer(...args));
    return answers.get(key) as Answer;
  };
}
