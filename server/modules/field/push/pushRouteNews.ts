import { sql } from 'kysely';
import { groupBy, nth } from '../../../../domain/collections/lists.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import type { RouteNewsKind } from '../../../../domain/field/talk.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { addSeconds } from '../../../../domain/time/instants.ts';
import { routesOf } from '../../lifecycle/runs/stops.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { reading } from '../../platform/work/work.ts';
import type { DriverPush, Push } from './sendPushes.ts';
import { sendPushes } from './sendPushes.ts';

/** A burst is over once nothing has changed for a while. One that goes on is told all the same. */
const QUIET_SECONDS = 10;
const LONGEST_BURST_SECONDS = 60;
/** After that the route has moved on, and the app has the truth. */
const NEWS_SECONDS = 3600;
const MOST_LINES = 4;

/** The most pressing first. */
const KINDS: RouteNewsKind[] = [
  'cancelled',
  'held',
  'removed',
  'added',
  'resumed',
  'changed',
  'customer_note',
  'reordered',
];

interface Change {
  user_id: number;
  order_id: number;
  kind: RouteNewsKind;
  address: string;
  text: string | null;
  /** The driver has taken a step on the order since, such as to accept it. */
  has_acted: boolean;
}

async function claimBursts({ db, clock }: App): Promise<Change[]> {
  const now = clock();
  const { rows } = await sql<Change>`
    with claimed as (
      delete from scheduler.route_news where user_id in (
        select user_id from scheduler.route_news group by user_id
        having max(created_at) not between ${addSeconds(now, 1 - QUIET_SECONDS)} and ${addSeconds(now, QUIET_SECONDS)}
          or min(created_at) <= ${addSeconds(now, -LONGEST_BURST_SECONDS)})
      returning *)
    select claimed.user_id, claimed.order_id, claimed.kind, address_line_1 as address, customer_note as text,
      exists (select from order_events where order_id = claimed.order_id and actor_id = claimed.user_id
        and received_at >= claimed.created_at) as has_acted
    from claimed join jobs on jobs.order_id = claimed.order_id and main and jobs.kind = 'delivery'
    order by claimed.id`.execute(db);
  return rows;
}

/** What is still true of one order after all its changes. One that was given and taken back is no news. */
function outcomeOf(changes: readonly Change[], stop: RouteStop | undefined): Change[] {
  const last = nth(changes, changes.length - 1);
  const among = (...kinds: RouteNewsKind[]): Change[] => changes.filter(({ kind }) => kinds.includes(kind));
  const [firstMove] = among('added', 'removed', 'cancelled');
  if (firstMove?.kind === 'added') return stop && !firstMove.has_acted ? [firstMove] : [];
  if (!stop) return firstMove ? [{ ...last, kind: 'removed' }] : [];
  if (stop.order_status === 'order_cancelled') return among('cancelled').slice(-1);
  const holds = among('held', 'resumed');
  return [
    ...(holds[0]?.kind === holds.at(-1)?.kind ? holds.slice(-1) : []),
    ...among('changed').slice(-1),
    ...among('customer_note')
      .filter(({ text }) => text)
      .slice(-1),
    // One that left and came back may have another place.
    ...among('reordered', 'added').map((change): Change => ({ ...change, kind: 'reordered' })),
  ];
}

function newsOf(changes: readonly Change[], route: readonly RouteStop[]): Change[] {
  const stopOf = new Map(route.map((stop) => [stop.order_id, stop]));
  const news = [...groupBy(changes, ({ order_id }) => order_id)]
    .flatMap(([orderId, own]) => outcomeOf(own, stopOf.get(orderId)))
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  const reordering = news.find(({ kind }) => kind === 'reordered');
  const others = news.filter(({ kind }) => kind !== 'reordered');
  return reordering ? [...others, { ...reordering, address: nth(route, 0).address_line_1 }] : others;
}

function newsPush(news: readonly Change[], language: Language): Push {
  const lines = news
    .slice(0, MOST_LINES)
    .map(({ kind, address, text }) =>
      translate(language, `driver.news.${kind}`, { address, text: text ?? '' }),
    );
  return {
    title: translate(language, news.length > 1 ? 'driver.news.many' : 'driver.news.title', {
      count: news.length,
    }),
    body: [...lines, ...(news.length > MOST_LINES ? ['…'] : [])].join('\n'),
    seconds: NEWS_SECONDS,
    topic: 'route-change',
  };
}

/** One push for each burst of changes to a driver's route. */
export async function pushRouteNews(app: App): Promise<void> {
  const byDriver = groupBy(await claimBursts(app), ({ user_id }) => user_id);
  if (byDriver.size === 0) return;
  const routes = await routesOf(reading(app, null), [...byDriver.keys()]);
  const pushes = [...byDriver].flatMap(([driverId, changes]): DriverPush[] => {
    const news = newsOf(changes, routes.get(driverId) ?? []);
    return news.length > 0 ? [{ driverId, compose: (language) => newsPush(news, language) }] : [];
  });
  await sendPushes(app, pushes);
}
