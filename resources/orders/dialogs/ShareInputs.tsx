import { Box } from '@mui/material';
import { type ReactElement, useEffect } from 'react';
import { maxValue, minValue, NumberInput, useTranslate } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import type { Order } from '../../../domain/entities/order.ts';
import { quantityShares, weightShare } from '../../../domain/orders/divide.ts';
import type { Parcel } from '../../../domain/orders/parts.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { AmountInput } from '../../common/inputs/AmountInput.tsx';
import { ScaledInput } from '../../common/inputs/ScaledInput.tsx';
import { PlainTable } from '../../common/lists/PlainTable.tsx';

const LAYOUT = {
  mb: 2,
  '& td, & th': { px: 1 },
  '& td': { py: 0.5, overflowWrap: 'anywhere' },
  '& td:nth-of-type(2)': { width: 160 },
  '& th:last-of-type': { whiteSpace: 'nowrap' },
  '& .MuiTextField-root': { m: 0 },
  // The label stays for screen readers. The row shows the name, and has room for a long one.
  '& label': { opacity: 0 },
  '& legend': { width: 0 },
};

/** A name may be a user's text, which must not be taken for a key. */
const namedByRow = (name: string): { label: ReactElement; helperText: false } => ({
  label: <span>{name}</span>,
  helperText: false,
});

/** What moves to the new order of a split, each with what that leaves. Choosing parcels fills in their share. */
export function ShareInputs({
  order,
  parcels,
}: {
  order: Order;
  parcels: readonly Parcel[];
}): ReactElement | null {
  const translate = useTranslate();
  const format = useFormat();
  const { setValue } = useFormContext();
  const [ids, weight, cash, quantities] = useWatch({
    name: ['parcel_ids', 'weight', 'cash_due', 'item_quantities'],
  });
  const chosen = String(ids);
  // What was typed stays until other parcels are chosen.
  useEffect(() => {
    const taken = parcels.filter(({ id }) => ids.includes(id));
    setValue('weight', order.weight && taken.length > 0 ? weightShare(order.weight, parcels, taken) : null);
    setValue('item_quantities', quantityShares(order.items, taken.length, parcels.length || 1));
  }, [chosen]);
  const left = (all: number, moved: number | null | undefined): number =>
    Math.max(0, Number((all - (moved || 0)).toFixed(3)));
  const weightName = translate('resources.orders.fields.weight');
  const cashName = translate('resources.orders.fields.cash_due');
  const weightRow = [
    weightName,
    <ScaledInput key="weight" source="weight" scale={1000} unit="kg" {...namedByRow(weightName)} />,
    format.weight(left(order.weight ?? 0, weight)),
  ];
  const cashRow = [
    cashName,
    <AmountInput key="cash" source="cash_due" currency={order.currency} {...namedByRow(cashName)} />,
    format.money(left(order.cash_due, cash), order.currency),
  ];
  const itemRows = order.items.map(({ name, quantity }, line) => [
    name,
    <NumberInput
      key="quantity"
      source={`item_quantities.${line}`}
      validate={[minValue(0), maxValue(quantity)]}
      {...namedByRow(name)}
    />,
    left(quantity, quantities?.[line]),
  ]);
  const rows = [...(order.weight ? [weightRow] : []), ...(order.cash_due > 0 ? [cashRow] : []), ...itemRows];
  if (rows.length === 0) return null;
  return (
    <Box sx={LAYOUT}>
      <PlainTable headings={['goods.to_divide', 'goods.moves', 'goods.stays']} rows={rows} numericFrom={2} />
    </Box>
  );
}
