import { Card, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import { type ReactElement, type ReactNode, use } from 'react';
import { useTranslate } from 'react-admin';
import { useReport } from '../../../dataProviders/reports.ts';
import type { ReportFilter, Summary } from '../../../domain/reports/dashboard.ts';
import {
  METRICS,
  type Metric,
  type MetricName,
  metricValue,
  type Sums,
} from '../../../domain/reports/metrics.ts';
import { addDays, daysBetween } from '../../../domain/time/localTime.ts';
import { Loaded } from '../../../resources/common/layout/Loaded.tsx';
import { useUrlState } from '../../../resources/common/layout/useUrlState.ts';
import { FigureLink, MetricLabel, ReportContext, useFigures } from '../../../resources/reports/figures.tsx';
import { Choice, InputRow, type Named, NamePicker, PeriodInput } from '../../../resources/reports/inputs.tsx';
import { useFormat } from '../../ui/format.ts';

const COMPARED: MetricName[] = [
  'orders',
  'delivered',
  'cancelled',
  'on_time',
  'late',
  'door_median',
  'door_p90',
  'first_attempt',
  'eta_error',

  'rating',
  'pickup_on_time',
  'time_to_accept',
  'waiting',
  'acceptance',
  'distance',
  'charges',
];

function Difference({ name, first, second }: { name: MetricName; first: Sums; second: Sums }): ReactElement {
  const { show } = useFigures();
  const [a, b] = [metricValue(name, first), metricValue(name, second)];
  const change = a === null || b === null ? 0 : a - b;
  const { better }: Metric = METRICS[name];
  const color =
    better && change ? (change > 0 === (better === 'more') ? 'success.main' : 'warning.main') : undefined;
  return (
    <TableCell align="right" sx={{ color }}>
      {change ? `${change > 0 ? '▲' : '▼'} ${show(name, Math.abs(change))}` : '–'}
    </TableCell>
  );
}

/** The dashboard's own filter beside the same with another period, company or area. */
export function Comparison({
  zone,
  companies,
  areas,
}: {
  zone: string;
  companies: Named[];
  areas: Named[];
}): ReactNode {
  const translate = useTranslate();
  const format = useFormat();
  const { pathTo } = useFigures();
  const { filter } = use(ReportContext);
  const [{ against = 'period', other, other_from, other_to }, change] = useUrlState();
  const otherId = Number(other) || undefined;
  const period = {
    from: other_from ?? addDays(filter.from, -1 - daysBetween(filter.from, filter.to)),
    to: other_to ?? addDays(filter.from, -1),
  };
  const second = { ...filter, ...(against === 'period' ? period : { [against]: otherId }) };
  const [firstQuery, secondQuery] = [
    useReport('GET /reports/summary', { query: filter }),
    useReport('GET /reports/summary', { query: second }),
  ];

  const named = against === 'company_id' ? companies : areas;
  const nameOf = (side: ReportFilter): string =>
    against === 'period'
      ? `${format.day(side.from)} – ${format.day(side.to)}`
      : (named.find(({ id }) => id === side[against as keyof ReportFilter])?.name ??
        translate('reports.all'));
  const kinds = [
    { id: 'period', name: translate('reports.period') },
    { id: 'company_id', name: translate('fields.company_id') },
    ...(areas.length > 0 ? [{ id: 'service_area_id', name: translate('fields.service_area_id') }] : []),
  ];
  const table = (a: Summary, b: Summary): ReactElement => (
    <Table size="small">
      <TableHead>
        <TableRow>
          <TableCell component="td" />
          <TableCell align="right">{nameOf(filter)}</TableCell>
          <TableCell align="right">{nameOf(second)}</TableCell>
          <TableCell align="right">{translate('reports.difference')}</TableCell>
        </TableRow>
      </TableHead>
      <TableBody>
        {COMPARED.map((name) => (
          <TableRow key={name} hover>
            <TableCell component="th" scope="row">
              <MetricLabel name={name} />
            </TableCell>
            <TableCell align="right">
              <FigureLink name={name} sums={a.total} to={pathTo(name)} />
            </TableCell>
            <TableCell align="right">
              <FigureLink name={name} sums={b.total} to={pathTo(name, second)} />
            </TableCell>
            <Difference name={name} first={a.total} second={b.total} />
          </TableRow>
        ))}
      </TableBody>
    </Table>
  );
  return (
    <>
      <InputRow>
        <Choice
          label="reports.against"
          value={against}
          options={kinds}
          onChange={(id) => change({ against: id, other: '' })}
        />
        {against === 'period' ? (
          <PeriodInput
            period={period}
            zone={zone}
            onChange={({ from, to }) => change({ other_from: from, other_to: to })}
          />
        ) : (
          <NamePicker
            label={`fields.${against}`}
            options={named}
            value={otherId}
            onChange={(id) => change({ other: id })}
          />
        )}
      </InputRow>
      <Card sx={{ maxWidth: 880 }}>
        <Loaded query={firstQuery}>{(a) => <Loaded query={secondQuery}>{(b) => table(a, b)}</Loaded>}</Loaded>
      </Card>
    </>
  );
}
