import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { REACH_METRES } from '../../../../domain/geo/maps.ts';
import { metresBetween } from '../../../../domain/geo/points.ts';
import type { KnownAddress } from '../../../../domain/orders/addresses.ts';
import { keysOf, type WrittenAddress, wordsOf } from '../../../../domain/orders/placement.ts';
import { isFailing } from '../../../../domain/platform/integrations.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { addSeconds, type Instant, secondsBetween } from '../../../../domain/time/instants.ts';
import { isAnyOf, json } from '../../../db/expressions.ts';
import { VERSION } from '../../../runtime/version.ts';
import { callService } from '../../platform/outside/callService.ts';
import { changeState, ignoreFailure, type StoreAndTime, watched } from '../../platform/outside/states.ts';
import { conflict, tooOften } from '../../platform/refusals/refusal.ts';
import { hashToken } from '../../platform/secrets/tokens.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';
import { under } from '../travel/router.ts';
import { type Area, DIALECTS } from './geocoderDialects.ts';

export const ANSWER_DAYS = 30;
/** What OpenStreetMap's own server allows a recurring job. */
const PUBLIC_NOMINATIM = { host: 'nominatim.openstreetmap.org', perMinute: 4 };

/** Names the geocoder in force, and is empty if there is none. */
export const geocoderName = ({ geocoder_kind, geocoder_url }: Settings): string =>
  geocoder_url ? hashToken(geocoder_kind + geocoder_url) : '';

export const questionOf = ({ address_line_1, postal_code }: WrittenAddress): string =>
  [address_line_1, postal_code].filter(Boolean).join(', ');

/** Photon or Nominatim, for one city. Answers and the rate limit are in the database, so all servers share them. */
export class Geocoder {
  constructor(
    private readonly settings: Settings,
    private readonly area: Area,
  ) {}

  /** Nominatim's policy bans it. */
  get allowsTyping(): boolean {
    return this.settings.geocoder_kind === 'photon';
  }

  private keyOf(text: string): string {
    return hashToken(JSON.stringify([geocoderName(this.settings), this.area, wordsOf(text)]));
  }

  async remembered(
    { db, now }: StoreAndTime,
    texts: readonly string[],
  ): Promise<(text: string) => KnownAddress[] | undefined> {
    const rows = await db
      .selectFrom('geocoder_answers')
      .select(['question', 'found'])
      .where(
        isAnyOf(
          'question',
          texts.map((text) => this.keyOf(text)),
        ),
      )
      .where('created_at', '>', addSeconds(now, -ANSWER_DAYS * 86_400))
      .execute();
    const answers = new Map(rows.map(({ question, found }) => [question, found]));
    return (text) => answers.get(this.keyOf(text));
  }

  /** Books the next free turn and waits for it. False if that is more than `patience` seconds away. */
  async takeTurn({ db, now }: StoreAndTime, patience: number): Promise<boolean> {
    const { geocoder_url, geocoder_per_minute } = this.settings;
    const isPublic = new URL(geocoder_url ?? '').hostname === PUBLIC_NOMINATIM.host;
    const gap =
      60 / Math.min(geocoder_per_minute, isPublic ? PUBLIC_NOMINATIM.perMinute : Number.POSITIVE_INFINITY);
    const { rows } = await sql<{ next_call_at: Instant }>`
      insert into integration_states as state (name, next_call_at) values ('geocoder', ${addSeconds(now, gap)})
      on conflict (name) do update set next_call_at = greatest(state.next_call_at, ${now}) + make_interval(secs => ${gap})
      where state.next_call_at is null or state.next_call_at <= ${addSeconds(now, patience)}
      returning next_call_at`.execute(db);
    if (!rows[0]) return false;
    await sleep(Math.max(0, secondsBetween(now, rows[0].next_call_at) - gap) * 1000);
    return true;
  }

  /** Asks at once, past the cache and the limit. */
  async call(text: string, publicUrl: string): Promise<KnownAddress[]> {
    const { path, query, answer } = DIALECTS[this.settings.geocoder_kind];
    const found = await callService({
      url: under(
        this.settings.geocoder_url ?? '',
        path,
        new URLSearchParams(query(text, this.area)).toString(),
      ),
      headers: { 'user-agent': `Waybill/${VERSION} (${encodeURI(publicUrl)})` },
      answer: answer(this.area),
      timeoutSeconds: 5,
    });
    const asked = wordsOf(text).join('');
    const hasPostcode = (each: KnownAddress): boolean => asked.endsWith(keysOf(each).postcode || '-');
    return found.filter(
      (each) =>
        each.location &&
        (metresBetween(each.location, this.area.location) < REACH_METRES || hasPostcode(each)),
    );
  }

  /** Undefined if it failed, or had no turn free within `patience` seconds. Never call it in a transaction. */
  async ask(reading: Reading, text: string, patience: number): Promise<KnownAddress[] | undefined> {
    const known = (await this.remembered(reading, [text]))(text);
    if (known || !(await this.takeTurn(reading, patience))) return known;
    const found = await watched(reading, 'geocoder', () => this.call(text, reading.publicUrl)).catch(
      ignoreFailure,
    );
    if (!found) return undefined;
    const answer = { found: json(found), created_at: reading.now };
    await reading.db
      .insertInto('geocoder_answers')
      .values({ question: this.keyOf(text), ...answer })
      .onConflict((clash) => clash.column('question').doUpdateSet(answer))
      .execute();
    return found;
  }
}

export async function geocoderFor(reading: Reading, cityId: number): Promise<Geocoder | undefined> {
  const settings = await settingsFor(reading);
  if (!settings.geocoder_url) return undefined;
  const area = await reading.db
    .selectFrom('cities')
    .select(['location', 'country'])
    .where('id', '=', cityId)
    .executeTakeFirst();
  return area && new Geocoder(settings, area);
}

/** Asks for the firm's first city by name. Any answer in the right format will do. */
export async function tryGeocoder(reading: Reading, settings: Settings): Promise<void> {
  const city = await reading.db
    .selectFrom('cities')
    .selectAll()
    .where('archived_at', 'is', null)
    .orderBy('id')
    .executeTakeFirst();
  if (!city) throw conflict('no_city');
  const geocoder = new Geocoder(settings, city);
  // After a failure it rests, and an admin who has mended the address should not have to wait.
  if (await isGeocoderDown(reading)) await changeState(reading, 'geocoder', { next_call_at: null });
  if (!(await geocoder.takeTurn(reading, 20))) throw tooOften(60);
  await geocoder.call(city.name, reading.publicUrl);
}

export async function isGeocoderDown({ db }: Reading): Promise<boolean> {
  const state = await db
    .selectFrom('integration_states')
    .selectAll()
    .where('name', '=', 'geocoder')
    .executeTakeFirst();
  return state !== undefined && isFailing(state);
}
