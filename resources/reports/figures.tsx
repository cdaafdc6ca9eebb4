import {
  Box,
  Card,
  CardActionArea,
  Link,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  TableSortLabel,
  Tooltip,
  Typography,
} from '@mui/material';
import { createContext, type ReactElement, type ReactNode, use, useState } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { queryText } from '../../dataProviders/reports.ts';
import type { FigureFilter, Group, ReportFilter } from '../../domain/reports/dashboard.ts';
import { METRICS, type MetricName, metricValue, type Sums } from '../../domain/reports/metrics.ts';
import { showMetric } from '../../domain/reports/showMetric.ts';
import { useFormat } from '../../src/ui/format.ts';
import { useUi } from '../../src/ui/UiContext.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';

/** What the figures inside are about. */
export const ReportContext = createContext({
  filter: { city_id: 0, from: '', to: '' } as ReportFilter,
  currency: 'GBP',
});

/** Narrows the report to one row, bar or column. `label` is its name, for the page of orders. */
export type Narrowing = Partial<FigureFilter> & { label?: string | null };

export function useFigures(): {
  show: (name: MetricName, value: number | null) => string;
  pathTo: (name: MetricName, narrowing?: Narrowing) => string;
} {
  const { filter, currency } = use(ReportContext);
  const style = { format: useFormat(), language: useUi().language, currency };
  return {
    show: (name, value) => showMetric(name, value, style),
    pathTo: (metric, { label, ...narrowing } = {}) =>
      `/admin/dashboard/orders?${queryText({ metric, label: label ?? undefined, behind: JSON.stringify({ ...filter, ...narrowing, measure: METRICS[metric].behind }) })}`,
  };
}

export function MetricLabel({ name }: { name: MetricName }): ReactElement {
  const translate = useTranslate();
  return (
    <Tooltip title={translate(`metrics.${name}.help`)} describeChild>
      <span>{translate(`metrics.${name}.label`)}</span>
    </Tooltip>
  );
}

export function Tiles({ metrics, sums }: { metrics: MetricName[]; sums: Sums }): ReactElement {
  const translate = useTranslate();
  const { show, pathTo } = useFigures();
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(118px, 1fr))', gap: 1 }}>
      {metrics.map((name) => (
        <Card key={name}>
          <Tooltip title={translate(`metrics.${name}.help`)} describeChild>
            <CardActionArea
              component={RouterLink}
              to={pathTo(name)}
              sx={{ p: 1.5, height: '100%', display: 'block' }}
            >
              <Typography sx={{ fontSize: 21, fontWeight: 650, lineHeight: 1.3 }}>
                {show(name, metricValue(name, sums))}
              </Typography>
              <Typography variant="body2" color="textSecondary">
                {translate(`metrics.${name}.label`)}
              </Typography>
            </CardActionArea>
          </Tooltip>
        </Card>
      ))}
    </Box>
  );
}

export function FigureLink({ name, sums, to }: { name: MetricName; sums: Sums; to: string }): ReactNode {
  const value = metricValue(name, sums);
  const text = useFigures().show(name, value);
  return value === null ? (
    text
  ) : (
    <Link component={RouterLink} to={to} underline="hover" color="inherit" sx={{ whiteSpace: 'nowrap' }}>
      {text}
    </Link>
  );
}

export function Section({
  title,
  action,
  children,
}: {
  title: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <Card component="section" sx={{ minWidth: 0, overflowX: 'auto' }}>
      <Box
        sx={{
          display: 'flex',
          alignItems: 'center',
          justifyContent: 'space-between',
          minHeight: 42,
          pl: 2,
          pr: 1,
        }}
      >
        <Typography variant="subtitle2" component="h2">
          {title}
        </Typography>
        {action}
      </Box>
      {children}
    </Card>
  );
}

export function Columns({ children }: { children: ReactNode }): ReactElement {
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(320px, 1fr))', gap: 1.5 }}>
      {children}
    </Box>
  );
}

interface TableProps<G> {
  heading: string;
  groups: G[];
  metrics: MetricName[];
  /** With none the rows stay as they came. */
  sortBy?: MetricName;
  nameOf: (group: G) => ReactNode;
  pathOf: (group: G, metric: MetricName) => string;
  action?: (group: G) => ReactNode;
}

/** A row for each group, and a column for each metric to sort by. */
export function MetricTable<G extends Group>({
  heading,
  groups,
  metrics,
  sortBy,
  nameOf,
  pathOf,
  action,
}: TableProps<G>): ReactElement {
  const translate = useTranslate();
  const [{ by, sign }, setSort] = useState({ by: sortBy, sign: -1 });
  if (groups.length === 0) return <EmptyState text={translate('reports.nothing')} />;
  const rank = ({ sums }: G): number => {
    const value = by ? metricValue(by, sums) : 0;
    return value === null ? Number.MAX_VALUE : sign * value;
  };
  return (
    <Box sx={{ maxHeight: 'max(400px, 62vh)', overflow: 'auto' }}>
      <Table size="small" stickyHeader sx={{ '& thead .MuiTableCell-root': { bgcolor: 'background.paper' } }}>
        <TableHead>
          <TableRow>
            <TableCell>{translate(heading)}</TableCell>
            {metrics.map((name) => (
              <TableCell key={name} align="right" sx={{ pl: 0, lineHeight: 1.3 }}>
                <TableSortLabel
                  active={name === by}
                  direction={sign < 0 ? 'desc' : 'asc'}
                  onClick={() => setSort({ by: name, sign: name === by ? -sign : -1 })}
                >
                  <MetricLabel name={name} />
                </TableSortLabel>
              </TableCell>
            ))}
            {action && <TableCell component="td" />}
          </TableRow>
        </TableHead>
        <TableBody>
          {[...groups]
            .sort((a, b) => rank(a) - rank(b))
            .map((group) => (
              <TableRow key={group.key} hover>
                <TableCell component="th" scope="row">
                  {nameOf(group)}
                </TableCell>
                {metrics.map((name) => (
                  <TableCell key={name} align="right">
                    <FigureLink name={name} sums={group.sums} to={pathOf(group, name)} />
                  </TableCell>
                ))}
                {action && <TableCell align="right">{action(group)}</TableCell>}
              </TableRow>
            ))}
        </TableBody>
      </Table>
    </Box>
  );
}
