import AddIcon from '@mui/icons-material/Add';
import CloseIcon from '@mui/icons-material/Close';
import { Box, Button, IconButton } from '@mui/material';
import type { ReactElement } from 'react';
import { NumberInput, TextInput, useTranslate } from 'react-admin';
import { useFieldArray } from 'react-hook-form';
import { NEEDED } from '../../common/forms/needed.ts';
import { AmountInput } from '../../common/inputs/AmountInput.tsx';
import { ON_PHONE } from '../../common/layout/useIsPhone.ts';
import type { BookingForm } from './bookingForm.ts';

const ROW = {
  display: 'grid',
  gridTemplateColumns: '2fr 1fr 1fr auto',
  columnGap: 1.5,
  alignItems: 'start',
  [ON_PHONE]: { gridTemplateColumns: '1fr 1fr auto', '& > :first-of-type': { gridColumn: '1 / -1' } },
};

/** What the customer of one drop bought. */
export function BasketInput({ drop, currency }: { drop: number; currency: string }): ReactElement {
  const translate = useTranslate();
  const name = `drops.${drop}.items` as const;
  const { fields, append, remove } = useFieldArray<BookingForm, typeof name>({ name });
  return (
    <>
      {fields.map(({ id }, index) => (
        <Box key={id} sx={ROW}>
          <TextInput
            source={`${name}.${index}.name`}
            label="orders.basket.item"
            validate={NEEDED}
            helperText={false}
          />
          <NumberInput
            source={`${name}.${index}.quantity`}
            label="orders.basket.quantity"
            validate={NEEDED}
            helperText={false}
          />
          <AmountInput
            source={`${name}.${index}.final_price`}
            label="orders.basket.final_price"
            currency={currency}
            helperText={false}
          />
          <IconButton aria-label={translate('ra.action.remove')} onClick={() => remove(index)} sx={{ mt: 1 }}>
            <CloseIcon fontSize="small" />
          </IconButton>
        </Box>
      ))}
      <Button size="small" startIcon={<AddIcon />} onClick={() => append({ name: '', quantity: 1 })}>
        {translate('orders.basket.add')}
      </Button>
    </>
  );
}
