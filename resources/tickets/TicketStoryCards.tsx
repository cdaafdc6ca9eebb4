import { Alert, Box, Card, Link, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactElement, type ReactNode, Suspense } from 'react';
import { useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { call } from '../../dataProviders/http.ts';
import { useOrderDetail } from '../../dataProviders/orders.ts';
import type { TicketStory } from '../../domain/dispatch/workInHand.ts';
import type { Ticket } from '../../domain/entities/ticket.ts';
import type { OrderEvent } from '../../domain/orders/events.ts';
import { useFormat } from '../../src/ui/format.ts';
import { StatusChip } from '../../src/ui/StatusChip.tsx';
import { DialogButton } from '../common/commands/DialogButton.tsx';
import { Loaded } from '../common/layout/Loaded.tsx';
import { ParcelsTable } from '../goods/ParcelsTable.tsx';
import WhereToDialog from '../goods/WhereToDialog.tsx';
import { joined, orderPath } from '../orders/wordsOf.ts';

const LastSeenMap = lazy(() => import('./LastSeenMap.tsx'));

const HALVES = { display: 'grid', gridTemplateColumns: { md: '1fr 1fr' }, gap: 1.5 };

function Titled({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Card sx={{ p: 2, display: 'grid', gap: 1, alignContent: 'start' }}>
      <Typography variant="h6" component="h2">
        {useTranslate()(title)}
      </Typography>
      {children}
    </Card>
  );
}

/** Refusals that say more than that the office had changed the order. */
const DOUBTS = ['proof_required', 'outside_geofence', 'geofence_no_position'];

function Deed({ event, zone }: { event: OrderEvent; zone: string | undefined }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const { event_type, details, actor_name, occurred_at, received_at } = event;
  const isLate = event_type === 'report_kept';
  const status = isLate ? details.reported : event_type === 'status_change' && event.order_status;
  const isFailure = status === 'on_hold' && event.origin === 'mobile';
  const kind = isFailure ? 'attempt_failed' : isLate ? 'returned' : event_type;
  const remarks = joined([
    joined(
      [actor_name ?? translate('history.system'), event_type === 'status_change' && details.driver_name],
      ' → ',
    ),
    details.reason,
    details.text,
    DOUBTS.includes(details.refusal ?? '') &&
      translate(details.refusal === 'proof_required' ? 'goods.no_proof' : 'goods.not_at_stop'),
    isLate && translate('goods.heard', { time: format.moment(received_at, zone) }),
  ]);
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', columnGap: 1 }}>
      <Typography variant="body2">{format.moment(occurred_at, zone)}</Typography>
      {status && !isFailure ? (
        <StatusChip status={status} />
      ) : (
        <Typography variant="body2">{translate(`orders.log.${kind}`)}</Typography>
      )}
      {details.order_id && (
        <Link component={RouterLink} to={orderPath(details.order_id)} variant="body2">
          {details.number}
        </Link>
      )}
      <Typography variant="body2" color="textSecondary">
        {remarks}
      </Typography>
    </Box>
  );
}

function DriverFacts({
  driver,
  zone,
}: {
  driver: NonNullable<TicketStory['driver']>;
  zone: string | undefined;
}): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  return (
    <Typography variant="body2">
      {driver.name}
      {driver.mobile && (
        <>
          {' · '}
          <Link href={`tel:${driver.mobile}`}>{driver.mobile}</Link>
        </>
      )}
      {driver.recorded_at &&
        ` · ${translate('goods.last_seen', { time: format.moment(driver.recorded_at, zone) })}`}
    </Typography>
  );
}

/** The order itself now starts at the warehouse, so only its first pickup says where the parcels came from. */
function Sender({ orderId }: { orderId: number }): ReactNode {
  const translate = useTranslate();
  const { jobs = [] } = useOrderDetail('GET /orders/{id}/parts', orderId).data ?? {};
  const pickup = jobs.find(({ kind }) => kind === 'pickup');
  if (!pickup) return null;
  const address = joined([pickup.address_line_1, pickup.postal_code], ', ');
  return <Typography variant="body2">{translate('goods.sender', { address })}</Typography>;
}

/** Why the ticket is open, and what settles it. */
function Advice({ ticket, story }: { ticket: Ticket; story: TicketStory }): ReactNode {
  const translate = useTranslate();
  if (ticket.status !== 'open') return null;
  if (ticket.kind === 'goods_left') return <Alert severity="info">{translate('goods.left_help')}</Alert>;
  if (ticket.kind !== 'report_kept') return null;
  const hasMissedSplit = story.street.some(({ details }) => details.refusal === 'split_off');
  const number = story.office.find(({ event_type }) => event_type === 'split_from')?.details.number;
  return (
    <Alert severity="info">
      {translate(hasMissedSplit ? 'goods.split_help' : 'goods.kept_help', { number })}
    </Alert>
  );
}

function Cards({
  ticket,
  story,
  zone,
}: {
  ticket: Ticket;
  story: TicketStory;
  zone: string | undefined;
}): ReactElement {
  const translate = useTranslate();
  const { driver, orders, office, street } = story;
  const isSearch = ticket.kind === 'driver_silent' && ticket.status === 'open';
  const deeds = (events: OrderEvent[]): ReactNode =>
    events.map((event) => <Deed key={event.id} {...{ event, zone }} />);
  return (
    <>
      <Advice {...{ ticket, story }} />
      {street.length > 0 && (
        <Box sx={HALVES}>
          <Titled title="goods.office_did">{deeds(office)}</Titled>
          <Titled title="goods.driver_did">{deeds(street)}</Titled>
        </Box>
      )}
      <Box sx={driver?.location ? HALVES : undefined}>
        <Titled title="goods.where_now">
          {driver && <DriverFacts {...{ driver, zone }} />}
          {ticket.kind === 'goods_given_up' ? (
            <Typography>{translate('goods.given_up_help', { barcodes: ticket.subject })}</Typography>
          ) : (
            <ParcelsTable orders={orders} maxHeight={400} />
          )}
          {ticket.kind === 'goods_left' && ticket.order_id && <Sender orderId={ticket.order_id} />}
          {isSearch && driver && (
            <div>
              <DialogButton
                label="goods.move_work"
                variant="contained"
                dialog={(onClose) => (
                  <WhereToDialog owner="users" id={driver.id} cityId={ticket.city_id} onClose={onClose} />
                )}
              />
            </div>
          )}
        </Titled>
        {driver?.location && (
          <Card sx={{ minHeight: 280, position: 'relative', '& .map': { position: 'absolute' } }}>
            <Suspense>
              <LastSeenMap name={driver.name} location={driver.location} />
            </Suspense>
          </Card>
        )}
      </Box>
    </>
  );
}

/** For a ticket about goods: who did what, whom to call, and where each parcel is now. */
export function TicketStoryCards({
  ticket,
  zone,
}: {
  ticket: Ticket;
  zone: string | undefined;
}): ReactElement {
  const query = useQuery({
    queryKey: ['tickets', ticket.id, 'story'],
    queryFn: () => call('GET /tickets/{id}/story', { params: { id: ticket.id } }),
    meta: { tables: ['tickets'] },
    refetchInterval: 10_000,
  });
  return <Loaded query={query}>{(story) => <Cards {...{ ticket, story, zone }} />}</Loaded>;
}
