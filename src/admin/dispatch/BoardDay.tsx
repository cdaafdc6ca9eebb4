import { Button } from '@mui/material';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { useCity } from '../../../dataProviders/cities.ts';
import { localDay } from '../../../domain/time/localTime.ts';
import type { DeskState } from './useDesk.ts';

/** Today, or a later day whose orders are to be given out ahead. Clearing it goes back to today. */
export function BoardDay({ desk: { scene, day, setDay } }: { desk: DeskState }): ReactElement {
  const translate = useTranslate();
  const today = localDay(scene.now, useCity(null)?.time_zone ?? 'UTC');
  // A date that is half typed is often in the past, and must not be put right under the typist's hands.
  const [typed, setTyped] = useState<string>();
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
      <input
        type="date"
        className={day ? 'live-day later' : 'live-day'}
        aria-label={translate('board.day')}
        title={translate('board.day')}
        min={today}
        max="9999-12-31"
        value={typed ?? day ?? today}
        onBlur={() => setTyped(undefined)}
        onChange={({ target }) => {
          setTyped(target.value);
          setDay(target.value > today ? target.value : undefined);
        }}
      />
    </>
  );
}
