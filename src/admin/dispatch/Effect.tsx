import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { type Move, useMovePreview } from '../../../dataProviders/dispatch.ts';
import type { EtaChange } from '../../../domain/dispatch/board.ts';
import { secondsBetween } from '../../../domain/time/instants.ts';
import { messageOf } from '../../../resources/common/commands/useCause.ts';
import { useFormat } from '../../ui/format.ts';
import type { Scene } from '../map/useScene.ts';

const MOST_LINES = 4;

const lateBy = ({ deadline_at, after }: EtaChange): number =>
  after ? Math.max(0, secondsBetween(deadline_at, after)) : 0;

function EtaLine({ change, zone }: { change: EtaChange; zone?: string }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const { number, before, after } = change;
  const shift = before && after ? secondsBetween(before, after) : 0;
  const late = lateBy(change);
  return (
    <div className="line">
      <b>{number}</b>
      <span>
        {after ? translate('board.eta', { time: format.time(after, zone) }) : translate('board.no_driver')}
      </span>
      {shift !== 0 && (
        <span className="muted">{(shift > 0 ? '+' : '−') + format.duration(Math.abs(shift))}</span>
      )}
      {after && (
        <span className={late >= 60 ? 'end alarm' : 'end good'}>
          {late >= 60
            ? translate('orders.late', { time: format.duration(late) })
            : translate('board.on_time')}
        </span>
      )}
    </div>
  );
}

/** What a move would do to ETAs, the latest first, and the rules that it would break. */
export function Effect({ move, scene }: { move: Move; scene: Scene }): ReactElement {
  const translate = useTranslate();
  const { data, error } = useMovePreview(move);
  if (error) return <div className="effect alarm">{messageOf(error, translate)}</div>;
  if (!data) return <div className="effect muted">{translate('ra.page.loading')}…</div>;
  const etas = data.etas.toSorted((a, b) => lateBy(b) - lateBy(a));
  const unlisted = Math.max(0, etas.length - MOST_LINES) + Math.max(0, data.refused.length - 1);
  return (
    <div className="effect">
      {data.refused[0] && <div className="alarm">{data.refused[0].message}</div>}
      {data.broken.map((rule) => (
        <div key={rule} className="warning">
          ⚠ {translate(`errors.field.obstacle_${rule}`)}
        </div>
      ))}
      {etas.slice(0, MOST_LINES).map((change) => (
        <EtaLine
          key={change.order_id}
          change={change}
          zone={scene.orderById.get(change.order_id)?.order.time_zone}
        />
      ))}
      {unlisted > 0 && <div className="muted">{translate('board.more', { count: unlisted })}</div>}
    </div>
  );
}
