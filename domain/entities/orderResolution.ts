import { defineEntity, type RecordOf } from './entity.ts';
import { choice, flag, line, preset, refs } from './fields.ts';

/** A reason that an order ended. With no owner companies it is everyone's. */
export const orderResolution = defineEntity({
  name: 'order_resolutions',
  bodyKey: 'order_resolution',
  writable: {
    reason: line(),
    type: choice(['complete', 'cancel', 'reject', 'fail']),
    default: preset(flag(), false),
    company_ids: preset(refs('companies'), []),
  },
  readOnly: {},
  title: ['reason'],
  columns: ['reason', 'type', 'default', 'company_ids'],
  filters: ['type', 'company_ids'],
  search: ['reason'],
});

export type OrderResolution = RecordOf<typeof orderResolution>;
