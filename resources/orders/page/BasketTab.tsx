import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useOrderDetail } from '../../../dataProviders/orders.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { BasketItem } from '../../../domain/orders/input.ts';
import type { Parcel } from '../../../domain/orders/parts.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { useUi } from '../../../src/ui/UiContext.ts';
import { DialogButton } from '../../common/commands/DialogButton.tsx';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { Loaded } from '../../common/layout/Loaded.tsx';
import { PlainTable } from '../../common/lists/PlainTable.tsx';
import { VolumesDialog } from '../dialogs/VolumesDialog.tsx';
import { MoneyPanels } from '../money/MoneyPanels.tsx';
import { mayCorrect } from './mayCorrect.ts';
import { OrderPanel, PanelGrid } from './OrderPanel.tsx';

const ITEM_HEADINGS = [
  'fields.name',
  'orders.basket.quantity',
  'orders.basket.original_price',
  'orders.basket.final_price',
  'orders.total',
];

const itemTotal = ({ total_price, final_price, original_price, quantity }: BasketItem): number | null => {
  const each = final_price ?? original_price ?? null;
  return total_price ?? (each === null ? null : Math.round(each * quantity));
};

/** What was bought, the parcels that it travels in, and the money lines behind the prices. */
export function BasketTab({ order }: { order: Order }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const { language } = useUi();
  const money = (amount: number | null | undefined): string =>
    typeof amount === 'number' ? format.money(amount, order.currency) : '';
  const items = order.items.map((item) => [
    item.name,
    item.quantity.toLocaleString(language),
    ...[item.original_price, item.final_price, itemTotal(item)].map(money),
  ]);
  const parcelRow = ({ barcode, holder, weight, volume }: Parcel): string[] => [
    barcode,
    translate(`orders.holders.${holder}`),
    weight ? format.weight(weight) : '',
    volume ? format.volume(volume) : '',
  ];
  const editVolumes = (parcels: Parcel[]): ReactElement => (
    <DialogButton
      label="orders.edit_volumes"
      dialog={(onClose) => <VolumesDialog {...{ order, parcels, onClose }} />}
    />
  );
  return (
    <Loaded query={useOrderDetail('GET /orders/{id}/parts', order.id)}>
      {({ parcels, money_lines }) => (
        <>
          <PanelGrid>
            <OrderPanel title="tabs.basket">
              {items.length === 0 ? (
                <Explanation text="orders.basket.empty" />
              ) : (
                <PlainTable headings={ITEM_HEADINGS} rows={items} numericFrom={1} />
              )}
            </OrderPanel>
            <OrderPanel title="orders.parcels" actions={mayCorrect(order) && editVolumes(parcels)}>
              <PlainTable
                headings={[
                  'orders.barcode',
                  'orders.holder',
                  'resources.orders.fields.weight',
                  'fields.volume',
                ]}
                rows={parcels.map(parcelRow)}
                numericFrom={2}
              />
            </OrderPanel>
          </PanelGrid>
          <MoneyPanels order={order} lines={money_lines} />
        </>
      )}
    </Loaded>
  );
}
