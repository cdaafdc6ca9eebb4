import type { ReactElement } from 'react';
import { useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { LONGEST_DOOR_NOTE } from '../../../domain/field/problems.ts';
import { useUi } from '../../ui/UiContext.ts';
import { Action } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { record } from '../state/record.ts';
import { eventOn } from './steps.ts';
import type { Visit } from './visits.ts';

export const doorNoteOf = ({ door_notes = [] }: DriverDay, { orderStops }: Visit): string =>
  door_notes.findLast(({ job_id }) => orderStops.some(({ job }) => job.id === job_id))?.text ?? '';

export function DoorNoteSheet({
  day,
  visit,
  onClose,
}: {
  day: DriverDay;
  visit: Visit;
  onClose: () => void;
}): ReactElement {
  const { translate } = useUi();
  const [text, setText] = useState(doorNoteOf(day, visit));
  const save = (): Promise<void> =>
    record([eventOn(visit.order, { event_type: 'door_note', job_id: visit.job.id, text: text.trim() })]).then(
      onClose,
    );
  const footer = (
    <Action look="big" onPress={save}>
      {translate('driver.door.save')}
    </Action>
  );
  return (
    <Sheet title={visit.stop.address_line_1} onClose={onClose} footer={footer}>
      <label>
        {translate('driver.door.note')}
        <textarea
          rows={4}
          maxLength={LONGEST_DOOR_NOTE}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </label>
      <p className="muted">{translate('driver.door.help')}</p>
    </Sheet>
  );
}
