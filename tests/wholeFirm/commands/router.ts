import { breakRouter, mendRouter } from '../deeds/router.ts';

const happening = (deed) => ({
  async play(day) {
    await deed(day);
    day.isDone = true;
  },
});

export const ROUTER = {
  'the router goes down': happening(breakRouter),
  'the router comes back': happening(mendRouter),
};
