import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useCity } from '../../../dataProviders/cities.ts';
import { localDay } from '../../../domain/time/localTime.ts';
import { DateField } from '../../../resources/common/dates/DateField.tsx';
import { useIsPhone } from '../../../resources/common/layout/useIsPhone.ts';
import type { DeskState } from './useDesk.ts';

/** Today, or a later day whose orders are to be given out ahead. Clearing it goes back to today. */
export function BoardDay({ desk: { scene, day, setDay } }: { desk: DeskState }): ReactElement {
  const translate = useTranslate();
  const isPhone = useIsPhone();
  const today = localDay(scene.now, useCity(null)?.time_zone ?? 'UTC');
  return (
    <>
      {day && (
        <Button
          variant="contained"
          size="small"
          onClick={() => setDay(undefined)}
          sx={{ whiteSpace: 'nowrap' }}
        >
          {translate('board.back_to_today')}
        </Button>
      )}
      <DateField
        value={day ?? today}
        min={today}
        onChange={(next) => setDay(next > today ? next : undefined)}
        margin="none"
        focused={day ? true : undefined}
        slotProps={{ htmlInput: { 'aria-label': translate('board.day') } }}
        sx={{
          width: 164,
          '& .MuiInputBase-root': {
            bgcolor: 'background.paper',
            ...(!isPhone && { height: 34, fontSize: 13 }),
          },
        }}
      />
    </>
  );
}
