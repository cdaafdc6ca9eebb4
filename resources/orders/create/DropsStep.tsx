import AddIcon from '@mui/icons-material/Add';
import { Box, Button, Tab, Tabs } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, useTranslate } from 'react-admin';
import { useFieldArray, useFormContext, useWatch } from 'react-hook-form';
import { useEmailRequired } from '../../../dataProviders/orders.ts';
import { MOST_DROPS } from '../../../domain/orders/booking.ts';
import { VisitInputs } from '../visits/VisitInputs.tsx';
import { type BookingForm, emptyDrop } from './bookingForm.ts';
import { CustomerLookup } from './CustomerLookup.tsx';
import { EmailRule } from './EmailRule.tsx';

const ALWAYS_NEEDED = ['first_name', 'last_name', 'postal_code'];

/** Shows one drop at a time, and so checks each before it leaves it. */
export function DropsStep({
  shown,
  onShow,
}: {
  shown: number;
  onShow: (index: number) => void;
}): ReactElement {
  const translate = useTranslate();
  const { trigger } = useFormContext<BookingForm>();
  const { fields, append, remove } = useFieldArray<BookingForm, 'drops'>({ name: 'drops' });
  const isEmailRequired = useEmailRequired(useWatch<BookingForm, 'company_id'>({ name: 'company_id' }));
  const isSeveral = fields.length > 1;

  async function show(index: number): Promise<void> {
    if (!(await trigger())) return;
    if (index === fields.length) append(emptyDrop(), { shouldFocus: false });
    onShow(index);
  }

  function removeShown(): void {
    onShow(Math.max(0, shown - 1));
    remove(shown);
  }

  return (
    <>
      {isSeveral && (
        <Tabs value={shown} onChange={(_event, index) => show(index)} variant="scrollable" sx={{ mb: 1 }}>
          {fields.map(({ id }, index) => (
            <Tab key={id} label={translate('orders.create.drop', { number: index + 1 })} />
          ))}
        </Tabs>
      )}
      {isEmailRequired && <EmailRule index={shown} />}
      <VisitInputs
        key={`${shown} ${fields[shown]?.id}`}
        name={`drops.${shown}`}
        needs={isEmailRequired ? [...ALWAYS_NEEDED, 'email'] : ALWAYS_NEEDED}
      >
        <CustomerLookup index={shown} />
      </VisitInputs>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 2 }}>
        <Button
          variant="outlined"
          startIcon={<AddIcon />}
          disabled={fields.length === MOST_DROPS}
          onClick={() => show(fields.length)}
        >
          {translate('orders.create.add_drop')}
        </Button>
        {isSeveral && (
          <Button color="secondary" onClick={removeShown}>
            {translate('orders.create.remove_drop')}
          </Button>
        )}
        <BooleanInput
          source="return_trip"
          label="orders.create.return_trip"
          helperText={false}
          fullWidth={false}
        />
        {isSeveral && (
          <BooleanInput
            source="in_sequence"
            label="orders.create.in_sequence"
            helperText={false}
            fullWidth={false}
          />
        )}
      </Box>
    </>
  );
}
