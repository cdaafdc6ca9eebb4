import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { BooleanInput, required, SelectInput, TextInput, useNotify, useTranslate } from 'react-admin';
import type { FieldValues } from 'react-hook-form';
import type { Shop } from '../../domain/booking/shops.ts';
import { PickInput } from '../common/inputs/PickInput.tsx';
import { Panel } from '../common/layout/Panel.tsx';
import { openTo } from '../places/openTo.ts';
import { ShopForm } from './ShopForm.tsx';
import { changeShop } from './useShops.ts';

const DATE_ORDER_CHOICES = [
  { id: 'day_first', name: '31/12/2027' },
  { id: 'month_first', name: '12/31/2027' },
];

const entriesIn = (text: string | null, between: RegExp): string[] =>
  (text ?? '')
    .split(between)
    .map((each) => each.trim())
    .filter(Boolean);

export function RulesTab({ shop }: { shop: Shop }): ReactElement {
  const translate = useTranslate();
  const notify = useNotify();
  async function save({
    name,
    place_id,
    methods,
    postcodes,
    date_field,
    slot_field,
    date_order,
    tells_buyer,
  }: FieldValues): Promise<void> {
    await changeShop(shop, {
      ...{ name, place_id, date_field, slot_field, date_order, tells_buyer },
      methods: entriesIn(methods, /\n/),
      postcodes: entriesIn(postcodes, /[\n,;]/),
    });
    notify('common.saved', { type: 'success' });
  }
  return (
    <ShopForm
      defaultValues={{ ...shop, methods: shop.methods.join('\n'), postcodes: shop.postcodes.join(', ') }}
      save={save}
    >
      <Panel title={translate('shops.which')} text={translate('shops.which_help')}>
        <div>
          <TextInput source="methods" label="shops.methods" helperText="shops.methods_help" multiline />
          <TextInput source="postcodes" label="shops.postcodes" helperText="shops.postcodes_help" multiline />
        </div>
      </Panel>
      <Panel title={translate('shops.date_and_slot')} text={translate('shops.date_help')}>
        <Box sx={{ display: 'grid', columnGap: 1.5, gridTemplateColumns: { sm: '1fr 1fr 1fr' } }}>
          <TextInput source="date_field" label="shops.date_field" />
          <TextInput source="slot_field" label="shops.slot_field" />
          <SelectInput
            source="date_order"
            label="shops.date_order"
            choices={DATE_ORDER_CHOICES}
            translateChoice={false}
            emptyText="shops.by_country"
          />
        </Box>
      </Panel>
      <Panel title={translate('shops.shop')}>
        <div>
          <Box sx={{ display: 'grid', columnGap: 1.5, gridTemplateColumns: { sm: '1fr 1fr' } }}>
            <TextInput source="name" label="fields.name" validate={required()} />
            <PickInput
              source="place_id"
              label="shops.collect_from"
              target="places"
              filter={openTo(shop.company_id)}
              validate={[required()]}
            />
          </Box>
          <BooleanInput source="tells_buyer" label="shops.tells_buyer" helperText={false} />
        </div>
      </Panel>
    </ShopForm>
  );
}
