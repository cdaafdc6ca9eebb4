import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import { call } from '../../dataProviders/http.ts';
import { asOn, type Occurrence } from '../../domain/booking/standingOrders.ts';
import { fieldsOf } from '../../domain/entities/entity.ts';
import { oneOffFields, type StandingOrder } from '../../domain/entities/standingOrder.ts';
import { useFormat } from '../../src/ui/format.ts';
import { CommandDialog } from '../common/commands/CommandDialog.tsx';
import { Explanation } from '../common/commands/Explanation.tsx';
import { FieldInput } from '../common/forms/FieldInput.tsx';
import { InputGrid } from '../common/forms/RecordInputs.tsx';
import { useShowSaved } from '../common/forms/useShowSaved.ts';

const NEEDED = ['moved_to', 'job_time', 'parcels'];
const FIELDS = fieldsOf(oneOffFields).map((field) => ({ ...field, required: NEEDED.includes(field.name) }));

/** The day that needs no saying. A holiday that is skipped has none, so changing it means delivering. */
function usualDay({ day, due_on, state, change }: Occurrence): string | null {
  if (change?.moved_to) return change.moved_to === day ? null : day;
  return state === 'holiday' ? null : due_on;
}

interface Props {
  standing: StandingOrder;
  occurrence: Occurrence;
  onClose: () => void;
}

/** Keeps only what differs from the standing order, so that the rest goes on following it. */
export function ChangeDateDialog({ standing, occurrence, onClose }: Props): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const showSaved = useShowSaved('standing_orders');
  const { day, due_on } = occurrence;
  const usual: FieldValues = { ...standing, moved_to: usualDay(occurrence) };
  const shown: FieldValues = { ...asOn(standing, day), moved_to: due_on };

  async function save(typed: FieldValues): Promise<void> {
    const own = FIELDS.map(({ name }) => [name, typed[name] ?? null] as const);
    const change = Object.fromEntries(own.filter(([name, value]) => value !== usual[name]));
    const params = { id: standing.id, day };
    showSaved(await call('PUT /standing_orders/{id}/occurrences/{day}', { params, body: { change } }));
  }

  return (
    <CommandDialog
      title={translate('standing.change_title', { day: format.day(day) })}
      action="ra.action.save"
      failed="standing.failed"
      done="common.saved"
      defaultValues={Object.fromEntries(FIELDS.map(({ name }) => [name, shown[name]]))}
      command={save}
      onClose={onClose}
    >
      <Explanation text="standing.change_help" />
      <InputGrid>
        {FIELDS.map((field) => (
          <FieldInput key={field.name} resource="standing_orders" field={field} cityId={standing.city_id} />
        ))}
      </InputGrid>
    </CommandDialog>
  );
}
