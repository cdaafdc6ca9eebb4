import Earlier from '@mui/icons-material/ChevronLeft';
import Later from '@mui/icons-material/ChevronRight';
import Warning from '@mui/icons-material/WarningAmberRounded';
import { Box, ButtonBase, Card, IconButton, LinearProgress, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useLocaleState, useTranslate } from 'react-admin';
import type { WeekDay } from '../../domain/dispatch/drafts.ts';
import { later } from '../../domain/time/instants.ts';
import { addDays } from '../../domain/time/localTime.ts';
import { useFormat } from '../../src/ui/format.ts';

/** A narrow screen shows only a few of the days. */
function bringIntoView(card: HTMLElement | null): void {
  card?.scrollIntoView({ block: 'nearest', inline: 'center' });
}

/** A card has no room for the tenths of a long day. */
const roughHours = (seconds: number): number => Number((seconds / 3600).toFixed(seconds < 36_000 ? 1 : 0));

function DayCard({
  facts,
  isChosen,
  onChoose,
}: {
  facts: WeekDay;
  isChosen: boolean;
  onChoose: () => void;
}): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const [language] = useLocaleState();
  const {
    day,
    orders,
    waiting,
    routes,
    drivers,
    unfit_drivers,
    rostered_seconds,
    needed_seconds,
    has_draft,
  } = facts;
  const inHours = (seconds: number): string =>
    format.hours(3600 * roughHours(seconds)).replace(' ', '\u00a0');
  const short = needed_seconds - rostered_seconds;
  const warnings = [
    waiting > 0 && drivers === 0 && translate('plans.week.no_rota'),
    drivers > 0 && short > 180 && translate('plans.week.short', { time: inHours(short) }),
    unfit_drivers > 0 && translate('plans.week.unfit', { count: unfit_drivers }),
  ].filter(Boolean);
  const state = [
    has_draft && translate('plans.week.draft'),
    routes > 0 && translate('planning.routes_count', { smart_count: routes }),
    waiting > 0 && !has_draft && translate('plans.week.waiting', { count: waiting }),
  ];
  const hours = translate('plans.week.hours', {
    needed: roughHours(needed_seconds).toLocaleString(language),
    rostered: inHours(rostered_seconds),
  });
  return (
    <Card
      ref={isChosen ? bringIntoView : undefined}
      sx={{
        flex: '1 0 128px',
        ...(isChosen && { borderColor: 'primary.main', outline: '1px solid', outlineColor: 'primary.main' }),
      }}
    >
      <ButtonBase
        aria-pressed={isChosen}
        onClick={onChoose}
        focusRipple
        sx={{
          width: '100%',
          height: '100%',
          p: 1,
          px: 1.25,
          display: 'grid',
          alignContent: 'start',
          justifyContent: 'stretch',
          gap: 0.25,
          textAlign: 'left',
          typography: 'caption',
        }}
      >
        <Typography variant="subtitle2" component="span" color={isChosen ? 'primary' : undefined}>
          {format.day(day)}
        </Typography>
        <span>
          {translate('runs.orders_count', { smart_count: orders })} ·{' '}
          <Box component="span" sx={{ whiteSpace: 'nowrap' }}>
            {translate('plans.week.drivers', { smart_count: drivers })}
          </Box>
        </span>
        <LinearProgress
          aria-hidden
          variant="determinate"
          color={warnings.length > 0 ? 'warning' : 'primary'}
          value={Math.min(100, (100 * needed_seconds) / (rostered_seconds || 1))}
          sx={{ borderRadius: 1, bgcolor: 'divider', my: 0.25 }}
        />
        <Box component="span" sx={{ color: 'text.secondary' }}>
          {orders + drivers > 0 ? hours : '\u00a0'}
        </Box>
        <b>{state.filter(Boolean).join(' · ')}</b>
        {warnings.length > 0 && (
          <Box component="span" sx={{ display: 'flex', gap: 0.5 }}>
            <Warning color="warning" sx={{ fontSize: 15 }} />
            {warnings.join(' · ')}
          </Box>
        )}
      </ButtonBase>
    </Card>
  );
}

interface Props {
  days: WeekDay[];
  today: string;
  chosen: string | undefined;
  onChoose: (day: string) => void;
}

/** Seven days' work against their rotas. */
export function WeekStrip({ days, today, chosen, onChoose }: Props): ReactElement {
  const translate = useTranslate();
  const first = days[0]?.day ?? today;
  return (
    <Box sx={{ display: 'flex', alignItems: 'center', mx: -1.5 }}>
      <IconButton
        size="small"
        aria-label={translate('plans.week.earlier')}
        disabled={first <= today}
        onClick={() => onChoose(later(addDays(first, -7), today))}
      >
        <Earlier fontSize="small" />
      </IconButton>
      <Box sx={{ flex: 1, minWidth: 0, display: 'flex', gap: 1, overflowX: 'auto', p: '2px' }}>
        {days.map((facts) => (
          <DayCard
            key={facts.day}
            facts={facts}
            isChosen={facts.day === chosen}
            onChoose={() => onChoose(facts.day)}
          />
        ))}
      </Box>
      <IconButton
        size="small"
        aria-label={translate('plans.week.later')}
        onClick={() => onChoose(addDays(first, 7))}
      >
        <Later fontSize="small" />
      </IconButton>
    </Box>
  );
}
