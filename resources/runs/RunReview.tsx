import { Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { useCity } from '../../dataProviders/cities.ts';
import { call } from '../../dataProviders/http.ts';
import type { RunReview as Review } from '../../domain/dispatch/runs.ts';
import type { Run } from '../../domain/entities/run.ts';
import { secondsBetween } from '../../domain/time/instants.ts';
import { useFormat } from '../../src/ui/format.ts';
import { Panel } from '../common/layout/Panel.tsx';
import { PlainTable } from '../common/lists/PlainTable.tsx';

const HEADINGS = [
  'plans.review.what',
  'plans.review.left',
  'plans.review.last',
  'plans.review.time',
  'plans.review.distance',
  'plans.review.drops',
];

/** An ended route, as it was planned and as it was driven. */
export function RunReview({ run }: { run: Run }): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const zone = useCity(run.city_id)?.time_zone;
  const { data: review } = useQuery({
    queryKey: ['runs', run.id, 'review'],
    queryFn: () => call('GET /runs/{id}/review', { params: { id: run.id } }),
  });
  if (!review?.planned.ends_at || !review.driven.ends_at) return null;

  const row = (
    label: string,
    { starts_at, ends_at, distance, drops }: Review['planned'],
    isExact = true,
  ): ReactNode[] => [
    translate(label),
    starts_at ? format.time(starts_at, zone) : '–',
    ends_at ? format.time(ends_at, zone) : '–',
    starts_at && ends_at ? format.duration(Math.max(0, secondsBetween(starts_at, ends_at))) : '–',
    distance === null ? '–' : `${isExact ? '' : '≈ '}${format.distance(distance)}`,
    drops,
  ];
  const notes = [
    review.drops_in_order !== null &&
      translate('plans.review.in_order', { count: review.drops_in_order, all: review.driven.drops }),
    translate('planning.late_count', { count: review.late_drops }),
  ];
  return (
    <Panel title={translate('plans.review.title')}>
      <PlainTable
        headings={HEADINGS}
        numericFrom={1}
        rows={[
          row('plans.review.planned', review.planned),
          row('plans.review.driven', review.driven, review.is_tracked),
        ]}
      />
      <Typography variant="body2" color="textSecondary">
        {notes.filter(Boolean).join(' · ')}
      </Typography>
    </Panel>
  );
}
