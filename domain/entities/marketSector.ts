import { WORDINGS } from '../orders/wording.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import { choice, line, preset } from './fields.ts';

export const marketSector = defineEntity({
  name: 'market_sectors',
  bodyKey: 'market_sector',
  writable: {
    name: line(),
    /** Which set of order labels its companies' customers read. */
    wording: preset(choice(WORDINGS), 'generic'),
  },
  readOnly: {},
  title: ['name'],
  columns: ['name', 'wording'],
  filters: ['wording'],
  search: ['name'],
});

export type MarketSector = RecordOf<typeof marketSector>;
