/** Turns a step's numbers from fast-check into choices. They are made as the step is played, from what there is then. */
export function diceOf(numbers) {
  let thrown = 0;
  const below = (limit) => {
    const lap = Math.floor(thrown / numbers.length);
    return ((numbers[thrown++ % numbers.length] >>> (lap % 16)) + lap) % limit;
  };
  const one = (list) => (list.length > 0 ? list[below(list.length)] : undefined);
  return {
    below,
    one,
    of: (...choices) => one(choices),
    chance: (percent) => below(100) < percent,
    shuffle: (list) =>
      list
        .map((each) => [below(1000), each])
        .sort(([a], [b]) => a - b)
        .map(([, each]) => each),
  };
}
