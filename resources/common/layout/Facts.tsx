import { Box, Typography } from '@mui/material';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { ON_PHONE } from './useIsPhone.ts';

export type Fact = readonly [label: string, value: ReactNode];

/** Labels beside their values. A fact with no value is left out. */
export function Facts({ facts }: { facts: readonly Fact[] }): ReactElement {
  const translate = useTranslate();
  return (
    <Box
      component="dl"
      sx={{
        display: 'grid',
        gridTemplateColumns: '128px 1fr',
        gap: '6px 12px',
        m: 0,
        [ON_PHONE]: { '& dd > a': { display: 'inline-block', py: 1.5, my: -1.5 } },
      }}
    >
      {facts
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <Fragment key={label}>
            <Typography component="dt" variant="body2" color="textSecondary">
              {translate(label, { smart_count: 1 })}
            </Typography>
            <Typography
              component="dd"
              variant="body2"
              sx={{ m: 0, overflowWrap: 'anywhere', whiteSpace: 'pre-line' }}
            >
              {value}
            </Typography>
          </Fragment>
        ))}
    </Box>
  );
}
