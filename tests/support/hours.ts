const WEEK = ['mon', 'tue', 'wed', 'thu', 'fri'];
export const EVERY_DAY = [...WEEK, 'sat', 'sun'];

/** Sets a firm's hours and slots through the API. */
export function hoursOf(admin, { city }) {
  const city_id = city.id;
  return {
    open: (opens, closes, more) =>
      admin.post('/opening_times', { opening_time: { city_id, weekdays: WEEK, opens, closes, ...more } }),
    slot: (starts, ends, capacity, more) =>
      admin.post('/delivery_slots', {
        delivery_slot: { city_id, weekdays: EVERY_DAY, starts, ends, capacity, ...more },
      }),
    holiday: (day, more) => admin.post('/holidays', { holiday: { name: 'Fair', city_id, day, ...more } }),
  };
}
