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
import type { Grouping } from '../../domain/margins/entries.ts';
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
export type Narrowing = Partial<FigureFilter> & { label?: string | null; by?: Grouping };

export function useFigures(): {
  show: (name: MetricName, value: number | null) => string;
  pathTo: (name: MetricName, narrowing?: Narrowing) => string;
} {
  const { filter, currency } = use(ReportContext);
  const style = { format: useFormat(), language: useUi().language, currency };
  return {
    show: (name, value) => showMetric(name, value, style),
    pathTo: (metric, { label, ...narrowing } = {}) =>
      METRICS[metric].behind === 'margin'
        ? `/admin/dashboard/margin?${queryText({ ...filter, ...narrowing, label: label ?? undefined })}`
        : `/admin/dashboard/orders?${queryText({ metric, label: label ?? undefined, behind: JSON.stringify({ ...filter, ...narrowing, measure: METRICS[metric].behind }) })}`,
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

/** A loss is red. */
const colourOf = (name: MetricName, sums: Sums): string =>
  name.startsWith('margin') && (metricValue(name, sums) ?? 0) < 0 ? 'error' : 'inherit';

export function Tiles({
  metrics,
  sums,
  opensOrders = true,
}: {
  metrics: readonly MetricName[];
  sums: Sums;
  opensOrders?: boolean;
}): ReactElement {
  const translate = useTranslate();
  const { show, pathTo } = useFigures();
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(118px, 1fr))', gap: 1 }}>
      {metrics.map((name) => {
        const figure = (
          <>
            <Typography color={colourOf(name, sums)} sx={{ fontSize: 21, fontWeight: 650, lineHeight: 1.3 }}>
              {show(name, metricValue(name, sums))}
            </Typography>
            <Typography variant="body2" color="textSecondary">
              {translate(`metrics.${name}.label`)}
            </Typography>
          </>
        );
        const sx = { p: 1.5, height: '100%', display: 'block', boxSizing: 'border-box' };
        return (
          <Card key={name}>
            <Tooltip title={translate(`metrics.${name}.help`)} describeChild>
              {opensOrders ? (
                <CardActionArea component={RouterLink} to={pathTo(name)} sx={sx}>
                  {figure}
                </CardActionArea>
              ) : (
                <Box sx={sx}>{figure}</Box>
              )}
            </Tooltip>
          </Card>
        );
      })}
    </Box>
  );
}

export function FigureLink({ name, sums, to }: { name: MetricName; sums: Sums; to?: string }): ReactNode {
  const value = metricValue(name, sums);
  const text = useFigures().show(name, value);
  return value === null || !to ? (
    <Typography component="span" variant="inherit" color={colourOf(name, sums)} noWrap>
      {text}
    </Typography>
  ) : (
    <Link
      component={RouterLink}
      to={to}
      underline="hover"
      color={colourOf(name, sums)}
      sx={{ whiteSpace: 'nowrap' }}
    >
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
  /** Rows that stay last, however the others are sorted. */
  foot?: G[];
  metrics: readonly MetricName[];
  /** With none the rows stay as they came. */
  sortBy?: MetricName;
  isLeastFirst?: boolean;
  /** For a table that holds only the first of its rows. */
  onSort?: (by: MetricName, order: 'asc' | 'desc') => void;
  nameOf: (group: G) => ReactNode;
  pathOf: (group: G, metric: MetricName) => string | undefined;
  action?: (group: G) => ReactNode;
}

/** A row for each group, and a column for each metric to sort by. */
export function MetricTable<G extends Group>({
  heading,
  groups,
  foot = [],
  metrics,
  sortBy,
  isLeastFirst,
  onSort,
  nameOf,
  pathOf,
  action,
}: TableProps<G>): ReactElement {
  const translate = useTranslate();
  const [{ by, sign }, setSort] = useState({ by: sortBy, sign: isLeastFirst ? 1 : -1 });
  const sort = (name: MetricName): void => {
    const next = name === by ? -sign : -1;
    setSort({ by: name, sign: next });
    onSort?.(name, next < 0 ? 'desc' : 'asc');
  };
  if (groups.length + foot.length === 0) return <EmptyState text={translate('reports.nothing')} />;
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
                  onClick={() => sort(name)}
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
            .concat(foot)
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
