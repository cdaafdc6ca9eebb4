import { Box, MenuItem, MenuList, Popover } from '@mui/material';
import type { ReactElement } from 'react';
import type { DateKind } from '../../../domain/text/typedDates.ts';
import { Calendar } from './Calendar.tsx';

const TIMES = Array.from({ length: 48 }, (_, half) => new Date(half * 1_800_000).toISOString().slice(11, 16));
const NOON = '12:00';

function toMiddle(item: HTMLElement | null): void {
  item?.parentElement?.scrollTo({ top: item.offsetTop - 120 });
}

interface TimesProps {
  time: string;
  takesFocus: boolean;
  onChoose: (time: string) => void;
}

function Times({ time, takesFocus, onChoose }: TimesProps): ReactElement {
  const nearest = TIMES.findLast((each) => each <= (time || NOON));
  return (
    <MenuList dense autoFocusItem={takesFocus} sx={{ flex: '1 0 auto', maxHeight: 290, overflowY: 'auto' }}>
      {TIMES.map((each) => (
        <MenuItem
          key={each}
          ref={each === nearest ? toMiddle : undefined}
          selected={each === nearest}
          onClick={() => onChoose(each)}
        >
          {each}
        </MenuItem>
      ))}
    </MenuList>
  );
}

interface Props {
  anchor: HTMLElement;
  kind: DateKind;
  value: string;
  today: string;
  min?: string;
  onChange: (value: string) => void;
  onClose: () => void;
}

/** A month, a list of times, or both. It closes on the last thing that there is to choose. */
export default function Picker({ anchor, kind, value, today, min, onChange, onClose }: Props): ReactElement {
  const [day = '', time = ''] = kind === 'time' ? ['', value] : value.split('T');
  function finish(chosen: string): void {
    onChange(chosen);
    onClose();
  }
  return (
    <Popover
      open
      anchorEl={anchor}
      anchorOrigin={{ vertical: 'bottom', horizontal: 'right' }}
      transformOrigin={{ vertical: 'top', horizontal: 'right' }}
      onClose={onClose}
    >
      <Box sx={{ display: 'flex', flexWrap: 'wrap', justifyContent: 'center' }}>
        {kind !== 'time' && (
          <Calendar
            {...{ day, today, min }}
            onChoose={(chosen) => (kind === 'date' ? finish(chosen) : onChange(`${chosen}T${time || NOON}`))}
          />
        )}
        {kind !== 'date' && (
          <Times
            time={time}
            takesFocus={kind === 'time'}
            onChoose={(chosen) => finish(kind === 'time' ? chosen : `${day || today}T${chosen}`)}
          />
        )}
      </Box>
    </Popover>
  );
}
