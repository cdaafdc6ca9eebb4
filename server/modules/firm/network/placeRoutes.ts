import { replyOf } from '../../../../domain/entities/entity.ts';
import { type Place, place } from '../../../../domain/entities/place.ts';
import type { SiteCode } from '../../../../domain/firm/network.ts';
import { siteCodeReply } from '../../../../domain/firm/network.ts';
import { linkCode } from '../../platform/pdf/linkCode.ts';
import { lockRecord, readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { updateRecord } from '../../platform/records/saveRecord.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { places } from './rules.ts';

const SWITCHES = ['qr_codes', 'custom_settings'] as const;

/** Safe to repeat: a switch that is already so leaves the site as it is. */
async function setSwitch(
  work: Work,
  id: number,
  name: (typeof SWITCHES)[number],
  isOn: boolean,
): Promise<Place> {
  const site = await lockRecord<Place>(work, place, id);
  if (site[name] === isOn) return readRecord(work, tableSource(place), id);
  return updateRecord(work, places, id, { [name]: isOn });
}

/** The token is random and in no other reply, so a driver can learn it only at the site. */
async function siteCode(reading: Reading, id: number): Promise<SiteCode> {
  const site = await readRecord<Place>(reading, tableSource(place), id);
  if (!site.qr_codes) throw conflict('qr_codes_off');
  const { qr_token } = await reading.db
    .selectFrom('places')
    .select('qr_token')
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const text = `waybill:site:${qr_token}`;
  return { text, svg: (await linkCode(text)).svg };
}

export function placeRoutes(api: Api): void {
  const switching = {
    config: allow('places', 'edit'),
    schema: { params: byId, response: { 200: replyOf(place) } },
    exposeHeadRoute: false,
  };
  for (const name of SWITCHES) {
    for (const verb of ['enable', 'disable']) {
      api.get(`/places/:id/${verb}_${name}`, switching, (request) =>
        act(request, (work) => setSwitch(work, request.params.id, name, verb === 'enable')),
      );
    }
  }

  api.get(
    '/places/:id/qr_code',
    { config: allow('places', 'read'), schema: { params: byId, response: { 200: siteCodeReply } } },
    (request) => siteCode(readingFor(request), request.params.id),
  );
}
