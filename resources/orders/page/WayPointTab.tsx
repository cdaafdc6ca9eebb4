import type { ReactElement } from 'react';
import { mayI } from '../../../dataProviders/authProvider.ts';
import { call } from '../../../dataProviders/http.ts';
import { useOrderDetail } from '../../../dataProviders/orders.ts';
import type { Order } from '../../../domain/entities/order.ts';
import { hasEnded } from '../../../domain/orders/lifecycle.ts';
import { CommandDialog } from '../../common/commands/CommandDialog.tsx';
import { DialogButton } from '../../common/commands/DialogButton.tsx';
import { Explanation } from '../../common/commands/Explanation.tsx';
import { PickInput } from '../../common/inputs/PickInput.tsx';
import { Facts } from '../../common/layout/Facts.tsx';
import { Loaded } from '../../common/layout/Loaded.tsx';
import type { OrderDialogProps } from '../dialogs/corrections.tsx';
import { MapCard } from './MapCard.tsx';
import { OrderPanel, PanelGrid } from './OrderPanel.tsx';

function WayPointDialog({ order, onClose }: OrderDialogProps): ReactElement {
  return (
    <CommandDialog
      title="orders.edit_way_point"
      action="ra.action.save"
      done="orders.updated"
      failed="orders.update_failed"
      changes={['orders', 'order']}
      defaultValues={{ way_point_id: order.way_point_id }}
      command={(fields) =>
        call('PUT /orders/{id}/way_point', { params: { id: order.id }, body: { order: fields } })
      }
      onClose={onClose}
    >
      <PickInput
        source="way_point_id"
        label="fields.way_point_id"
        target="way_points"
        isAlwaysShown
        filter={{ city_id: order.city_id }}
      />
    </CommandDialog>
  );
}

export function WayPointTab({ order }: { order: Order }): ReactElement {
  const change = mayI('orders', 'dispatch') && !hasEnded(order.status) && (
    <DialogButton
      label="orders.edit_way_point"
      dialog={(onClose) => <WayPointDialog order={order} onClose={onClose} />}
    />
  );
  return (
    <Loaded query={useOrderDetail('GET /orders/{id}/way_point', order.id)}>
      {(wayPoint) => (
        <PanelGrid>
          <OrderPanel title="fields.way_point_id" actions={change}>
            <Explanation text={wayPoint ? 'orders.way_point_help' : 'orders.no_way_point'} />
            <Facts
              facts={[
                ['fields.name', wayPoint?.name],
                ['fields.description', wayPoint?.description],
              ]}
            />
          </OrderPanel>
          <MapCard order={order} wayPoint={wayPoint ?? undefined} />
        </PanelGrid>
      )}
    </Loaded>
  );
}
