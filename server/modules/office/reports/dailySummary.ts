import { sql } from 'kysely';
import { can } from '../../../../domain/access/policy.ts';
import type { City } from '../../../../domain/entities/city.ts';
import { type MetricName, metricValue } from '../../../../domain/reports/metrics.ts';
import { showMetric } from '../../../../domain/reports/showMetric.ts';
import { createFormat } from '../../../../domain/text/format.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { addDays, localDay, wallClock } from '../../../../domain/time/localTime.ts';
import { log } from '../../../runtime/log.ts';
import { viewerWithoutSession } from '../../firm/sessions/findViewer.ts';
import { hasMail, type Mail, mailerOf } from '../../platform/mail/mailer.ts';
import { inScope } from '../../platform/records/scope.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { type Reading, reading, type Work } from '../../platform/work/work.ts';
import { overviewOf } from './overview.ts';

const SEND_FROM = '06:00';
const WORST_SITES = 3;
const FIGURES: MetricName[] = [
  'orders',
  'delivered',
  'cancelled',
  'on_time',
  'late',
  'door_median',
  'waiting',
  'first_attempt',
  'rating',
  'charges',
];

export async function summaryChoice(
  app: App,
  userId: number,
): Promise<{ wanted: boolean; can_send: boolean }> {
  const reader = await app.db
    .selectFrom('summary_readers')
    .selectAll()
    .where('user_id', '=', userId)
    .executeTakeFirst();
  return { wanted: reader !== undefined, can_send: await hasMail(app) };
}

export async function chooseSummary({ db }: Work, user_id: number, wanted: boolean): Promise<void> {
  if (!wanted) await db.deleteFrom('summary_readers').where('user_id', '=', user_id).execute();
  else
    await db
      .insertInto('summary_readers')
      .values({ user_id })
      .onConflict((clash) => clash.doNothing())
      .execute();
}

/** Nothing for a day with no orders. */
async function summaryMail(
  reader: Reading,
  city: City,
  day: string,
  language: Language,
): Promise<Omit<Mail, 'to'> | null> {
  const { total, sites, currency } = await overviewOf(reader, { city_id: city.id, from: day, to: day });
  if (!total.orders) return null;
  const format = createFormat([language, (await settingsFor(reader)).fe_distance_unit]);
  const figures = FIGURES.map(
    (name) =>
      `${translate(language, `metrics.${name}.label`)}: ${showMetric(name, metricValue(name, total), { format, language, currency })}`,
  );
  const worst = sites
    .filter(({ sums }) => sums.late)
    .sort((a, b) => (b.sums.late ?? 0) - (a.sums.late ?? 0))
    .slice(0, WORST_SITES)
    .map(({ name, sums }) => `${name ?? translate(language, 'reports.no_site')}: ${sums.late}`);
  const parts = [
    figures,
    worst.length > 0 ? [translate(language, 'reports.late_by_site'), ...worst] : [],
    [`${reader.publicUrl}/admin/dashboard?tab=delivery&city=${city.id}&from=${day}&to=${day}`],
    [translate(language, 'reports.summary.stop')],
  ];
  return {
    subject: translate(language, 'reports.summary.subject', { city: city.name, day: format.day(day) }),
    text: parts
      .map((lines) => lines.join('\n'))
      .filter(Boolean)
      .join('\n\n'),
  };
}

/** Of several servers, one gets the day. */
async function claim({ db }: App, user_id: number, city_id: number, day: string): Promise<boolean> {
  const claimed = await db
    .insertInto('summaries_sent')
    .values({ user_id, city_id, day })
    .onConflict((clash) =>
      clash.columns(['user_id', 'city_id']).doUpdateSet({ day }).where('summaries_sent.day', '<', day),
    )
    .returning('day')
    .executeTakeFirst();
  return claimed !== undefined;
}

/** Each morning, yesterday's figures for each of a reader's cities, as far as they may see them. */
export async function sendDailySummaries(app: App): Promise<void> {
  const { db } = app;
  const now = app.clock();
  const users = await db
    .selectFrom('users')
    .select(['id', 'email', 'language', 'first_name as name', 'user_type as role', 'service_area_ids'])
    .where(
      sql<boolean>`status = 'active' and archived_at is null and id in (select user_id from summary_readers)`,
    )
    .execute();
  const send = users.length > 0 && (await mailerOf(app));
  if (!send) return;
  const { language } = await settingsFor(app);

  for (const user of users.filter(({ role }) => can(role, 'reports', 'read'))) {
    const viewer = await viewerWithoutSession(reading(app, null), user);
    for (const city of await db.selectFrom('cities').selectAll().where(inScope(viewer, 'cities')).execute()) {
      const day = addDays(localDay(now, city.time_zone), -1);
      if (wallClock(now, city.time_zone).slice(11) < SEND_FROM || !(await claim(app, user.id, city.id, day)))
        continue;
      try {
        const mail = await summaryMail(reading(app, viewer), city, day, user.language ?? language);
        if (mail) await send({ ...mail, to: user.email });
      } catch (err) {
        log.warn({ err }, 'A daily summary was not sent, and will be tried again');
        await db
          .deleteFrom('summaries_sent')
          .where((row) => row.and({ user_id: user.id, city_id: city.id }))
          .execute();
      }
    }
  }
}
