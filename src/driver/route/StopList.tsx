import type { ReactElement, SyntheticEvent } from 'react';
import { useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Sheet } from '../parts/Sheet.tsx';
import { usePhone } from '../state/phone.ts';
import { ComingUp } from './ComingUp.tsx';
import { useStopNumbers } from './stopNumbers.ts';
import type { Visit } from './visits.ts';
import { isHeld, nameAt, purposeOf, visitsOf, visitWithParcel } from './visits.ts';

interface Props {
  day: DriverDay;
  next: Visit | undefined;
  onChoose: (visit: Visit) => void;
  onClose: () => void;
}

const folded = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/\p{M}|-/gu, '')
    .toLowerCase();

function matches(visit: Visit, number: number | undefined, search: string): boolean {
  const texts = visit.orderStops.flatMap(({ stop, order, job }) => [
    ...[stop.address_line_1, job.address_line_2, stop.postal_code, stop.contact_name],
    ...(stop.kind === 'delivery'
      ? [order.number, order.reference, ...order.parcels.map(({ barcode }) => barcode)]
      : []),
  ]);
  const words = folded(texts.join(' ')).split(/[\s,]+/);
  const isFound = (typed: string): boolean => words.some((word) => word.startsWith(typed));
  return search.trim() === `${number}` || folded(search).split(/\s+/).every(isFound);
}

/** What is drawn on a stop, here and on the map. */
export function markOf({ stop, order }: Visit, numbers: Record<number, number>): string {
  return { pickup: '↑', delivery: `${numbers[order.id] ?? ''}`, return: '↩' }[stop.kind];
}

function Row({ visit, mark, isChanged }: { visit: Visit; mark: string; isChanged: boolean }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const { stop, order, job, orderStops } = visit;
  const about = [
    stop.kind !== 'delivery' && translate(`driver.kinds.${purposeOf(visit)}`),
    job.address_line_2,
    nameAt(visit),
    orderStops.length > 1 && translate('driver.order_count', { count: orderStops.length }),
  ];
  return (
    <>
      <span className={`number ${stop.kind}`}>{mark}</span>
      <span className="wide">
        <strong>{stop.address_line_1}</strong>
        <span className="muted">{about.filter(Boolean).join(' · ')}</span>
      </span>
      {isChanged && <span className="tag warn">{translate('driver.news.mark')}</span>}
      {isHeld(visit) && <span className="tag warn">{translate('driver.on_hold')}</span>}
      {!isHeld(visit) && stop.eta_at && (
        <span className="muted">{format.time(stop.eta_at, order.time_zone)}</span>
      )}
    </>
  );
}

/** The whole round. A parcel's code, from a hand scanner or typed, opens its stop. */
export function StopList({ day, next, onChoose, onClose }: Props): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const { news = [] } = usePhone();
  const numbers = useStopNumbers(day);
  const [search, setSearch] = useState('');
  const visits = visitsOf(day);
  const found = search.trim()
    ? visits.filter((visit) => matches(visit, numbers[visit.order.id], search))
    : visits;
  const changed = new Set(news.map(({ order_id }) => order_id));

  function submit(submitted: SyntheticEvent): void {
    submitted.preventDefault();
    const only = visitWithParcel(visits, search) ?? (found.length === 1 ? found[0] : undefined);
    if (only) onChoose(only);
  }
  return (
    <Sheet title={translate('driver.stops_left', { count: visits.length })} onClose={onClose}>
      <form onSubmit={submit}>
        <input
          type="search"
          aria-label={translate('driver.search')}
          placeholder={translate('driver.search')}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      </form>
      {found.length === 0 && <p className="note">{translate('driver.nothing_found')}</p>}
      <ol className="card list" hidden={found.length === 0}>
        {found.map((visit) => (
          <li key={visit.key}>
            {visit.stop.break_seconds > 0 && (
              <p className="break">
                {translate('driver.break_first', { time: format.duration(visit.stop.break_seconds) })}
              </p>
            )}
            <button
              type="button"
              className="stop"
              aria-current={visit === next && 'step'}
              onClick={() => onChoose(visit)}
            >
              <Row
                visit={visit}
                mark={markOf(visit, numbers)}
                isChanged={visit.orderStops.some(({ order }) => changed.has(order.id))}
              />
            </button>
          </li>
        ))}
      </ol>
      <ComingUp day={day} />
    </Sheet>
  );
}
