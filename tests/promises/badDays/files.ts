import { join } from 'node:path';

export const BAD_DAYS = {
  store: join(import.meta.dirname, 'store.waybill'),
  due: join(import.meta.dirname, 'due.json'),
};
