import type { ReactElement } from 'react';
import type { BareTracking } from '../../domain/field/tracking.ts';
import { useFormat } from '../ui/format.ts';
import { StatusIcon } from '../ui/StatusChip.tsx';
import { useUi } from '../ui/UiContext.ts';
import { iconOf, toldSteps } from './story.ts';

export function Timeline({ tracking }: { tracking: BareTracking }): ReactElement {
  const { translate } = useUi();
  const format = useFormat();
  const newestFirst = [...toldSteps(tracking).entries()].reverse();
  return (
    <section className="card">
      <h2>{translate('track.timeline')}</h2>
      <ol className="timeline">
        {newestFirst.map(([turn, { step, occurred_at }]) => (
          <li key={turn}>
            <i className="dot">
              <StatusIcon status={iconOf(step)} />
            </i>
            <span className="step">{translate(`track.step.${step}`)}</span>
            <time dateTime={occurred_at}>{format.moment(occurred_at, tracking.time_zone)}</time>
          </li>
        ))}
      </ol>
    </section>
  );
}
