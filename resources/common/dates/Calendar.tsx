import ChevronLeft from '@mui/icons-material/ChevronLeft';
import ChevronRight from '@mui/icons-material/ChevronRight';
import { Box, Button, IconButton, Typography } from '@mui/material';
import { type KeyboardEvent, type ReactElement, useState } from 'react';
import { addDays } from '../../../domain/time/localTime.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { useUi } from '../../../src/ui/UiContext.ts';

interface Props {
  /** Empty for none. */
  day: string;
  today: string;
  min?: string;
  onChoose: (day: string) => void;
}

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

const firstOfMonth = (day: string): string => `${day.slice(0, 7)}-01`;

function focus(button: HTMLElement | null): void {
  button?.focus();
}

/** Six whole weeks from a Monday, so that the arrows stay in place from month to month. */
function daysAround(first: string): string[] {
  const monday = addDays(first, -((new Date(first).getUTCDay() + 6) % 7));
  return Array.from({ length: 42 }, (_, index) => addDays(monday, index));
}

export function Calendar({ day, today, min = '', onChoose }: Props): ReactElement {
  const { language, translate } = useUi();
  const format = useFormat();
  const [first, setFirst] = useState(firstOfMonth(day || today));
  const [focused, setFocused] = useState(day || today);
  const days = daysAround(first);
  const named = (date: string, parts: Intl.DateTimeFormatOptions): string =>
    new Date(date).toLocaleDateString(language, { ...parts, timeZone: 'UTC' });
  const turn = (by: number): void => setFirst(firstOfMonth(addDays(first, by)));
  function move(event: KeyboardEvent, from: string): void {
    const by = ARROWS[event.key];
    if (!by) return;
    event.preventDefault();
    const to = addDays(from, by);
    if (to < min) return;
    setFocused(to);
    setFirst(firstOfMonth(to));
  }
  return (
    <Box sx={{ p: 1 }}>
      <Box sx={{ display: 'flex', alignItems: 'center', justifyContent: 'space-between' }}>
        <IconButton aria-label={translate('dates.month_before')} onClick={() => turn(-1)}>
          <ChevronLeft />
        </IconButton>
        <Typography variant="subtitle2" component="h2" aria-live="polite">
          {named(first, { month: 'long', year: 'numeric' })}
        </Typography>
        <IconButton aria-label={translate('dates.month_after')} onClick={() => turn(31)}>
          <ChevronRight />
        </IconButton>
      </Box>
      <Box
        sx={{ display: 'grid', gridTemplateColumns: 'repeat(7, minmax(36px, auto))', textAlign: 'center' }}
      >
        {days.slice(0, 7).map((each) => (
          <Typography key={each} variant="caption" color="textSecondary">
            {named(each, { weekday: 'short' })}
          </Typography>
        ))}
        {days.map((each) => (
          <Button
            key={each}
            ref={each === focused ? focus : undefined}
            onKeyDown={(event) => move(event, each)}
            variant={each === day ? 'contained' : each === today ? 'outlined' : 'text'}
            color={each === day || each === today ? 'primary' : 'inherit'}
            disabled={each < min}
            aria-label={format.date(each)}
            aria-pressed={each === day}
            onClick={() => onChoose(each)}
            sx={{
              minWidth: 0,
              height: 36,
              p: 0,
              visibility: firstOfMonth(each) === first ? 'visible' : 'hidden',
            }}
          >
            {Number(each.slice(8))}
          </Button>
        ))}
      </Box>
    </Box>
  );
}
