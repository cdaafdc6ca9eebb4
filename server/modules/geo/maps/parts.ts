import { Refusal } from '../../platform/refusals/refusal.ts';
import { readUpload } from '../../platform/uploads/readUpload.ts';
import { saveUpload } from '../../platform/uploads/saveUpload.ts';
import type { App } from '../../platform/work/app.ts';
import { transact } from '../../platform/work/work.ts';

const PART_BYTES = 2 * 2 ** 20;

export async function* inParts(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let [held, bytes]: [Uint8Array[], number] = [[], 0];
  for await (const chunk of chunks) {
    held.push(chunk);
    bytes += chunk.length;
    if (bytes < PART_BYTES) continue;
    yield Buffer.concat(held);
    [held, bytes] = [[], 0];
  }
  if (bytes > 0) yield Buffer.concat(held);
}

/** False if the map is no longer awaited. */
export function savePart(app: App, map_id: string, part: number, content: Buffer): Promise<boolean> {
  return saveUpload(app, content, (keep) =>
    transact(app, null, async (work) => {
      const awaited = work.db
        .selectFrom('maps')
        .select('id')
        .where('id', '=', map_id)
        .where('state', '=', 'arriving');
      if (!(await awaited.forShare().executeTakeFirst())) return false;
      await work.db
        .insertInto('map_parts')
        .values({ map_id, part, ...(await keep(work)) })
        .execute();
      return true;
    }),
  );
}

/** The map's file, a part at a time. */
export async function* partsOf(app: App, mapId: string): AsyncGenerator<Buffer> {
  for (let part = 0; ; part++) {
    const upload = await app.db
      .selectFrom('map_parts')
      .select(['file', 'content'])
      .where((row) => row.and({ map_id: mapId, part }))
      .executeTakeFirst();
    if (!upload) return;
    const bytes = await readUpload(app, upload);
    if (!bytes) throw new Refusal(409, 'map_file_lost');
    yield bytes;
  }
}
