import { mkdir, statfs } from 'node:fs/promises';
import { LARGEST_MAP_MB } from '../../../../domain/geo/maps.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { describeFailure } from '../../platform/texts/texts.ts';
import { BuildFailure } from '../router/buildRoads.ts';

/** A map must never take the last of the disk that orders are stored on. */
const SPARE_BYTES = 100 * 2 ** 20;
/** While it is built, a map takes about this many times its file's size. */
export const BUILDING_ROOM = 12;

const FULL = ['ENOSPC', 'EDQUOT', 'EFBIG', 'SIGXFSZ', 'SIGBUS', '53100'];

export const tooLarge = (smaller: readonly string[] = []): Refusal =>
  new Refusal(413, smaller.length > 0 ? 'map_too_large_choose' : 'map_too_large', {
    limit: LARGEST_MAP_MB,
    regions: smaller.join(', '),
  });

export const interrupted = (): Refusal => new Refusal(409, 'map_interrupted');

export async function demandRoom(folder: string, bytes: number): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const { bavail, bsize } = await statfs(folder);
  const megabytes = (count: number): number => Math.ceil(count / 2 ** 20);
  if (bavail * bsize < bytes + SPARE_BYTES)
    throw new Refusal(409, 'map_needs_room', {
      needed: megabytes(bytes + SPARE_BYTES),
      free: megabytes(bavail * bsize),
    });
}

/** Whatever went wrong, as a cause that an admin can act on. */
export function asMapFault(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const code = error instanceof BuildFailure ? error.signal : (error as NodeJS.ErrnoException).code;
  if (FULL.includes(code ?? '') || /No space left/.test(`${error}`)) return new Refusal(409, 'map_disk_full');
  if (code === 'SIGKILL') return new Refusal(409, 'map_needs_memory');
  if (code === 'SIGINT' || code === 'SIGTERM') return interrupted();
  return new Refusal(409, 'map_not_built', { cause: describeFailure(error) });
}
