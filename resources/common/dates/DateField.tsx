import CalendarIcon from '@mui/icons-material/CalendarTodayOutlined';
import ClockIcon from '@mui/icons-material/ScheduleOutlined';
import { IconButton, TextField, type TextFieldProps } from '@mui/material';
import { lazy, type ReactElement, Suspense, useState } from 'react';
import { type DateKind, dateToType, typedDate } from '../../../domain/text/typedDates.ts';
import { useUi } from '../../../src/ui/UiContext.ts';
import { todayIn } from './todayIn.ts';

const Picker = lazy(() => import('./Picker.tsx'));

export interface DateFieldProps extends Omit<TextFieldProps, 'value' | 'onChange' | 'onBlur'> {
  kind?: DateKind;
  /** Empty for none. */
  value: string;
  /** The first day that the calendar offers. */
  min?: string;
  /** Never called with what cannot be read. */
  onChange: (value: string) => void;
  /** Told whether what stands in the field can be read. */
  onType?: (isReadable: boolean) => void;
}

/** A date or a time, typed or picked in the console's language. A browser's own input speaks the browser's. */
export function DateField({
  kind = 'date',
  value,
  min,
  onChange,
  onType,
  ...field
}: DateFieldProps): ReactElement {
  const { language, translate } = useUi();
  const [typed, setTyped] = useState<string>();
  const [isRefused, setRefused] = useState(false);
  const [anchor, setAnchor] = useState<HTMLElement>();
  const today = todayIn(Intl.DateTimeFormat().resolvedOptions().timeZone);
  const putsMonthFirst = language === 'en' && navigator.language === 'en-US';
  const read = (text: string): string | undefined =>
    typedDate(text, kind, { language, today, day: value.slice(0, 10), putsMonthFirst });

  function type(text: string): void {
    const meant = read(text);
    setTyped(text);
    setRefused(false);
    onType?.(meant !== undefined);
    // "3.4.20" is not passed on, as it may be on its way to 2027.
    if (meant !== undefined && (kind === 'time' || !meant || /\d{4}/.test(text))) onChange(meant);
  }
  function take(meant: string | undefined): void {
    setRefused(meant === undefined);
    if (meant === undefined) return;
    setTyped(undefined);
    onType?.(true);
    if (meant !== value) onChange(meant);
  }
  function finish(): void {
    if (typed !== undefined) take(read(typed));
  }

  const example = dateToType(kind === 'time' ? '14:30' : `${today}T14:30`, kind, language);
  const Icon = kind === 'time' ? ClockIcon : CalendarIcon;
  const opener = (
    <IconButton
      edge="end"
      size="small"
      disabled={field.disabled}
      aria-label={translate(kind === 'time' ? 'dates.open_clock' : 'dates.open_calendar')}
      aria-haspopup="dialog"
      onClick={({ currentTarget }) => setAnchor(currentTarget)}
    >
      <Icon sx={{ fontSize: 17 }} />
    </IconButton>
  );
  return (
    <>
      <TextField
        {...field}
        {...(isRefused && { error: true, helperText: translate('dates.type_like', { example }) })}
        value={typed ?? dateToType(value, kind, language)}
        autoComplete="off"
        onChange={({ target }) => type(target.value)}
        onBlur={finish}
        onKeyDown={({ key }) => key === 'Enter' && finish()}
        slotProps={{ ...field.slotProps, input: { endAdornment: opener } }}
      />
      <Suspense>
        {anchor && (
          <Picker
            {...{ anchor, kind, value, today, min }}
            onChange={take}
            onClose={() => setAnchor(undefined)}
          />
        )}
      </Suspense>
    </>
  );
}
