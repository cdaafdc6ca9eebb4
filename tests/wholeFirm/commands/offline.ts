// Steps that arrive late, twice or out of order.
import { EVENTS } from '../deeds/drive.ts';
import { goOnOffline, sendOutbox } from '../deeds/offline.ts';
import { between, find } from '../states.ts';

const TO_COLLECT = between('assigned', 'pickup_arrived');
const ON_THE_WAY = between('pickup_started', 'delivery_started');

const offline = (state, ...endings) => ({
  play: async (day, dice) => goOnOffline(day, await find(day, state), dice.one(endings)),
});

const findingSignal = (how) => ({
  route: EVENTS,
  async play(day, dice) {
    const hasUnsent = ({ outbox }) => outbox.length > 0;
    if (!day.drivers.some(hasUnsent)) {
      goOnOffline(day, await find(day, ON_THE_WAY), dice.of('delivery_done', 'on_hold'));
      day.server.tick(60);
    }
    for (const driver of day.drivers.filter(hasUnsent)) await sendOutbox(day, driver, how);
  },
});

export const OFFLINE = {
  'collect offline': offline(TO_COLLECT, 'pickup_done', 'delivery_started'),
  'deliver offline': offline(ON_THE_WAY, 'delivery_done'),
  'deliver a part offline': offline(ON_THE_WAY, 'part'),
  'fail offline': offline(ON_THE_WAY, 'delivery_arrived', 'on_hold', 'returned'),
  'find a signal': findingSignal({}),
  'find a signal and send out of order': findingSignal({ shuffled: true }),
};
