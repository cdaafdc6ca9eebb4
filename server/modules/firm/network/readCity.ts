import { type City, city } from '../../../../domain/entities/city.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import type { Reading } from '../../platform/work/work.ts';

/** One outside the reader's scope is not found. */
export const readCity = (reading: Reading, id: number): Promise<City> =>
  readRecord(reading, tableSource(city), id);
