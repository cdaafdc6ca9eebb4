import { type ReactElement, useEffect } from 'react';
import { SelectInput, TextInput, useGetList } from 'react-admin';
import { useFormContext } from 'react-hook-form';
import type { OrderResolution } from '../../../domain/entities/orderResolution.ts';
import type { BatchProps } from './BatchDialog.tsx';

type Choice = Pick<OrderResolution, 'id' | 'default' | 'company_ids'> & { name: string };

/** Offers the reasons of one type that every one of the orders' companies may use, and starts on the default. */
export function ResolutionInputs({
  type,
  orders,
}: {
  type: OrderResolution['type'];
  orders: BatchProps['orders'];
}): ReactElement {
  const { setValue } = useFormContext();
  const { data = [] } = useGetList<Choice>('choices/order_resolutions', {
    filter: { type },
    sort: { field: 'reason', order: 'ASC' },
    pagination: { page: 1, perPage: 1000 },
  });
  const choices = data.filter(
    ({ company_ids: owners }) =>
      owners.length === 0 || orders.every(({ company_id }) => owners.includes(company_id)),
  );
  const defaults = choices.filter((choice) => choice.default);
  const usual = (defaults.find(({ company_ids }) => company_ids.length > 0) ?? defaults[0])?.id;
  useEffect(() => {
    if (usual) setValue('order_resolution_id', usual);
  }, [usual, setValue]);
  return (
    <>
      {choices.length > 0 && (
        <SelectInput
          source="order_resolution_id"
          label="orders.reason"
          choices={choices}
          translateChoice={false}
        />
      )}
      <TextInput
        source="resolution_additional_info"
        label="orders.more_info"
        multiline
        minRows={2}
        autoFocus
      />
    </>
  );
}
