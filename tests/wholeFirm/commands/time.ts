// The clock, and all that the server does by itself as it moves.
import { local, minutesBetween } from '../model/basics.ts';

const passing = (minutesFor) => ({
  async play(day) {
    await day.pass(minutesFor(day));
    day.isDone = true;
  },
});

export const TIME = {
  'a while passes': passing(({ dice }) => dice.of(2, 20, 75)),
  'the night passes': passing(({ now, dice }) => {
    const time = dice.of({ hour: 0, minute: 5 }, { hour: 8, minute: 0 });
    return minutesBetween(now, local(now).plus({ days: 1 }).set(time).toISO());
  }),
};
