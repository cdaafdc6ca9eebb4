import {
  LARGEST_FILE,
  LARGEST_UNPACKED,
  MOST_CELLS,
  MOST_COLUMNS,
  MOST_ROWS,
} from '../../../../domain/booking/importFile.ts';
import { Refusal } from '../refusals/refusal.ts';

const MEGABYTE = 1024 * 1024;

export const fileTooLarge = (): Refusal =>
  new Refusal(413, 'import_too_large', { limit: LARGEST_FILE / MEGABYTE });
export const unpacksTooLarge = (): Refusal =>
  new Refusal(413, 'import_unpacks_too_large', { limit: LARGEST_UNPACKED / MEGABYTE });
export const tooManyRows = (): Refusal => new Refusal(413, 'import_too_many_rows', { limit: MOST_ROWS });
export const tooManyColumns = (): Refusal =>
  new Refusal(413, 'import_too_many_columns', { limit: MOST_COLUMNS });
export const tooManyCells = (): Refusal =>
  new Refusal(413, 'import_too_many_cells', { limit: MOST_CELLS / 1e6 });
