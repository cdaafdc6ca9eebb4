import { Typography } from '@mui/material';
import { type ReactElement, useEffect } from 'react';
import { maxValue, minValue, NumberInput, useTranslate } from 'react-admin';
import { useFormContext, useWatch } from 'react-hook-form';
import type { Order } from '../../../domain/entities/order.ts';
import { minorUnitsPerMajor } from '../../../domain/money/minorUnits.ts';
import { quantityShares, weightShare } from '../../../domain/orders/divide.ts';
import type { Parcel } from '../../../domain/orders/parts.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { InputGrid } from '../../common/forms/RecordInputs.tsx';
import { ScaledInput } from '../../common/inputs/ScaledInput.tsx';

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
  const staying = (amount: string): string => translate('goods.stays', { amount });
  const left = (all: number, moved: number | null | undefined): number =>
    Math.max(0, Number((all - (moved || 0)).toFixed(3)));
  if (!order.weight && order.cash_due === 0 && order.items.length === 0) return null;
  return (
    <>
      <Typography variant="subtitle2" component="h3" sx={{ mb: 1 }}>
        {translate('goods.moves')}
      </Typography>
      <InputGrid>
        {Boolean(order.weight) && (
          <ScaledInput
            source="weight"
            label="resources.orders.fields.weight"
            scale={1000}
            unit="kg"
            helperText={staying(format.weight(left(order.weight ?? 0, weight)))}
          />
        )}
        {order.cash_due > 0 && (
          <ScaledInput
            source="cash_due"
            label="resources.orders.fields.cash_due"
            scale={minorUnitsPerMajor(order.currency)}
            unit={order.currency}
            helperText={staying(format.money(left(order.cash_due, cash), order.currency))}
          />
        )}
        {[...order.items.entries()].map(([line, { name, quantity }]) => (
          <NumberInput
            key={line}
            source={`item_quantities.${line}`}
            label={<span>{name}</span>}
            validate={[minValue(0), maxValue(quantity)]}
            helperText={staying(String(left(quantity, quantities?.[line])))}
          />
        ))}
      </InputGrid>
    </>
  );
}
