import CloseIcon from '@mui/icons-material/Close';
import { IconButton } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import type { DeskState } from '../dispatch/useDesk.ts';
import { NOTHING } from '../map/selection.ts';

interface Props {
  desk: DeskState;
  heading: ReactNode;
  children: ReactNode;
}

/** It takes room from the list or the map and does not cover it, so the effect of a move can be seen. */
export function Sheet({ desk, heading, children }: Props): ReactElement {
  const translate = useTranslate();
  return (
    <section className="sheet" aria-label={translate('board.selection')}>
      <div className="beside">
        <div className="grow">{heading}</div>
        <IconButton aria-label={translate('ra.action.close')} onClick={() => desk.select(NOTHING)}>
          <CloseIcon />
        </IconButton>
      </div>
      {children}
    </section>
  );
}
