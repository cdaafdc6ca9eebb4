import { defineEntity, type RecordOf } from './entity.ts';
import { choice, line, preset } from './fields.ts';

export const PAYMENT_KINDS = ['cash', 'account'] as const;

export const paymentMode = defineEntity({
  name: 'payment_modes',
  bodyKey: 'payment_mode',
  writable: { name: line(), kind: preset(choice(PAYMENT_KINDS), 'account') },
  readOnly: {},
  title: ['name'],
  columns: ['name', 'kind'],
  filters: ['kind'],
  search: ['name'],
});

export type PaymentMode = RecordOf<typeof paymentMode>;
