import { type Kysely, sql } from 'kysely';

const TABLES = `
alter table rate_cards add distance_basis text not null default 'road';
create table estimated_prices (
  order_id integer not null references orders on delete cascade,
  pickup jsonb not null,
  delivery jsonb not null,
  is_quoted boolean not null,
  primary key (order_id, pickup, delivery)
);
`;

/** For each language: the news, what it comes to for this firm, and the way back. */
const NOTICE = {
  en: [
    'New orders are priced by road distance, and no longer by the straight line. Their distances, and pay by distance, are about 50% more.',
    'At your rates, the orders of your last 90 days would have cost about {}% more.',
    'Booked orders keep their prices. To charge as before, set “Distance charged” to “Straight line” on a rate card.',
  ],
  de: [
    'Neue Aufträge werden nach Straßenentfernung berechnet, nicht mehr nach Luftlinie. Ihre Entfernungen und der Lohn nach Entfernung steigen um etwa 50%.',
    'Zu Ihren Tarifen hätten die Aufträge Ihrer letzten 90 Tage etwa {}% mehr gekostet.',
    'Gebuchte Aufträge behalten ihren Preis. Um wie bisher abzurechnen, stellen Sie in einem Tarif „Berechnete Entfernung“ auf „Luftlinie“.',
  ],
  es: [
    'Los pedidos nuevos se cobran por distancia por carretera, y ya no en línea recta. Sus distancias, y la paga por distancia, suben cerca de un 50%.',
    'Con sus tarifas, los pedidos de sus últimos 90 días habrían costado cerca de un {}% más.',
    'Los pedidos ya reservados conservan su precio. Para cobrar como antes, ponga «Distancia cobrada» en «Línea recta» en una tarifa.',
  ],
  fr: [
    'Les nouvelles commandes sont facturées à la distance par la route, et non plus à vol d’oiseau. Leurs distances, et la paie à la distance, augmentent d’environ 50%.',
    'À vos tarifs, les commandes de vos 90 derniers jours auraient coûté environ {}% de plus.',
    'Les commandes déjà réservées gardent leur prix. Pour facturer comme avant, réglez « Distance facturée » sur « À vol d’oiseau » dans une grille tarifaire.',
  ],
  it: [
    'I nuovi ordini si pagano sulla distanza stradale, non più in linea d’aria. Le loro distanze, e la paga a distanza, aumentano di circa il 50%.',
    'Con le vostre tariffe, gli ordini degli ultimi 90 giorni sarebbero costati circa il {}% in più.',
    'Gli ordini già prenotati mantengono il prezzo. Per addebitare come prima, impostate «Distanza addebitata» su «Linea d’aria» in un listino.',
  ],
  'pt-BR': [
    'Os novos pedidos são cobrados pela distância por via, e não mais em linha reta. Suas distâncias, e o pagamento por distância, sobem cerca de 50%.',
    'Com as suas tarifas, os pedidos dos últimos 90 dias teriam custado cerca de {}% a mais.',
    'Os pedidos já agendados mantêm o preço. Para cobrar como antes, defina “Distância cobrada” como “Linha reta” em uma tabela de preços.',
  ],
};

/** Half as much again of what was charged for distance, as a share of all that was charged. */
const RISE = sql<{ percent: number | null }>`
  select round(50.0 * sum(case when reason = 'distance' then amount else 0 end) / nullif(sum(amount), 0))::int as percent
  from money_lines where kind = 'charge'
    and order_id in (select id from orders where created_at > (select max(created_at) from orders) - interval '90 days')`;

const firmSetting = (code: string): unknown =>
  sql`(select value #>> '{}' from object_settings where level = 'global' and code = ${code})`;

/** A firm that has a router was pricing by road already. A new one has no admin yet. */
async function tellAdmins(db: Kysely<unknown>): Promise<void> {
  const percent = (await RISE.execute(db)).rows[0]?.percent ?? null;
  const messages = Object.entries(NOTICE).map(([language, [news, rise = '', wayBack]]) => [
    language,
    [news, percent === null ? [] : rise.replace('{}', `${percent}`), wayBack].flat().join(' '),
  ]);
  await sql`
    insert into notifications (user_id, kind, message, search_text)
    select id, 'priced_by_road', message, lower(message) from users, lateral (
      select ${JSON.stringify(Object.fromEntries(messages))}::text::jsonb ->> coalesce(language, ${firmSetting('language')}, 'en') as message
    ) as notice
    where user_type = 'admin' and archived_at is null
      and (coalesce(${firmSetting('travel_source')}, 'estimate') = 'estimate' or ${firmSetting('router_url')} is null)`.execute(
    db,
  );
}

export async function up(db: Kysely<unknown>): Promise<void> {
  await sql.raw(TABLES).execute(db);
  await tellAdmins(db);
}
