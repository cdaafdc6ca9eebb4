import { Box, ButtonBase, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import type { Group } from '../../../../domain/reports/dashboard.ts';
import { ON_PHONE } from '../../../../resources/common/layout/useIsPhone.ts';
import { useFigures } from '../../../../resources/reports/figures.tsx';

interface Props {
  groups: Group[];
  nameOf: (group: Group) => string;
  pathOf: (group: Group) => string;
}

const ROW = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 2fr) minmax(0, 3fr) 88px',
  gap: 1.5,
  px: 2,
  minHeight: 30,
  [ON_PHONE]: {
    gridTemplateColumns: 'minmax(0, 1fr) 88px',
    rowGap: 0,
    py: 0.5,
    '& > :first-of-type:not(div)': { gridColumn: '1 / -1' },
  },
  '&:hover, &.Mui-focusVisible': { bgcolor: 'action.hover' },
};

/** A bar for each margin, with losses to the left of nought. They lie down, so that long names can be read. */
export function MarginBars({ groups, nameOf, pathOf }: Props): ReactElement {
  const { show } = useFigures();
  const margins = groups.map(({ sums }) => sums.margin ?? 0);
  const [least, most] = [Math.min(0, ...margins), Math.max(0, ...margins)];
  const percent = (amount: number): string => `${(100 * amount) / (most - least || 1)}%`;
  return (
    <Box sx={{ pb: 1 }}>
      {groups.map((group) => {
        const margin = group.sums.margin ?? 0;
        return (
          <ButtonBase key={group.key} component={Link} to={pathOf(group)} sx={ROW}>
            <Typography variant="body2" noWrap title={nameOf(group)}>
              {nameOf(group)}
            </Typography>
            <Box
              sx={{
                height: 16,
                minWidth: 2,
                borderRadius: 0.5,
                bgcolor: margin < 0 ? 'error.main' : 'success.main',
              }}
              style={{ marginLeft: percent(Math.min(0, margin) - least), width: percent(Math.abs(margin)) }}
            />
            <Typography variant="body2" align="right" color={margin < 0 ? 'error' : 'inherit'}>
              {show('margin', margin)}
            </Typography>
          </ButtonBase>
        );
      })}
    </Box>
  );
}
