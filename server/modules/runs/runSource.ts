import { run } from '../../../domain/entities/run.ts';
import { may } from '../../viewer.ts';
import { blanking } from '../records/blanking.ts';
import { type Source, tableSource } from '../records/readRecords.ts';

export const runSource: Source = blanking(tableSource(run), (actor) =>
  may(actor, 'orders', 'read_driver') ? [] : ['user_name'],
);
