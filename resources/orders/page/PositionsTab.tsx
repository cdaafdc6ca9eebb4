import { Box, Card } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useOrderDetail } from '../../../dataProviders/orders.ts';
import type { Order } from '../../../domain/entities/order.ts';
import type { TrailPoint } from '../../../domain/orders/parts.ts';
import { useFormat } from '../../../src/ui/format.ts';
import { EmptyState } from '../../common/layout/EmptyState.tsx';
import { Loaded } from '../../common/layout/Loaded.tsx';
import { PlainTable } from '../../common/lists/PlainTable.tsx';
import { Replay } from '../../common/map/Replay.tsx';
import { MapCard } from './MapCard.tsx';
import { OrderPanel } from './OrderPanel.tsx';

const REFRESH_MILLISECONDS = 5000;
const NEWEST_LISTED = 12;

export function PositionsTab({ order }: { order: Order }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const query = useOrderDetail(
    'GET /orders/{id}/positions',
    order.id,
    order.live && order.user_id !== null && REFRESH_MILLISECONDS,
  );
  const rowOf = ({ recorded_at, lat, lng }: TrailPoint): string[] => [
    format.moment(recorded_at, order.time_zone),
    `${lat.toFixed(5)}, ${lng.toFixed(5)}`,
  ];
  return (
    <Loaded query={query}>
      {(trail) =>
        trail.length === 0 ? (
          <Card>
            <EmptyState text={translate('orders.no_positions')} />
          </Card>
        ) : (
          <Replay trail={trail} zone={order.time_zone}>
            {(shown) => (
              <Box sx={{ display: 'grid', gridTemplateColumns: { md: '1fr 340px' }, gap: 1.5 }}>
                <MapCard order={order} trail={shown} height={440} />
                <OrderPanel title="orders.latest_positions">
                  <PlainTable
                    headings={['runs.time', 'fields.location']}
                    rows={shown.slice(-NEWEST_LISTED).reverse().map(rowOf)}
                  />
                </OrderPanel>
              </Box>
            )}
          </Replay>
        )
      }
    </Loaded>
  );
}
