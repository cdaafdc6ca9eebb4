import { Box } from '@mui/material';
import type { ComponentProps, ReactElement } from 'react';
import { isLoose, MARGIN_METRICS } from '../../../../domain/margins/entries.ts';
import type { Group } from '../../../../domain/reports/dashboard.ts';
import { useIsPhone } from '../../../../resources/common/layout/useIsPhone.ts';
import { MetricTable } from '../../../../resources/reports/figures.tsx';

/** A phone shows only the first columns without sliding. */
const MARGIN_FIRST = ['margin', ...MARGIN_METRICS.filter((name) => name !== 'margin')] as const;

/** The rows that stand for no record stay at its foot. */
export function MarginTable({
  groups,
  nameOf,
  ...table
}: Omit<ComponentProps<typeof MetricTable<Group>>, 'metrics'>): ReactElement {
  return (
    <MetricTable
      {...table}
      groups={groups.filter(({ key }) => !isLoose(key))}
      foot={groups.filter(({ key }) => isLoose(key))}
      metrics={useIsPhone() ? MARGIN_FIRST : MARGIN_METRICS}
      nameOf={(group) => <Box sx={{ minWidth: 130 }}>{nameOf(group)}</Box>}
      isLeastFirst
    />
  );
}
