import { Box, Link } from '@mui/material';
import { type ReactElement, type ReactNode, useState } from 'react';
import { DataTable, useTranslate } from 'react-admin';
import { Link as RouterLink } from 'react-router';
import { mayI } from '../../dataProviders/authProvider.ts';
import { type Order, order as orderEntity } from '../../domain/entities/order.ts';
import { useFormat } from '../../src/ui/format.ts';
import { StatusChip } from '../../src/ui/StatusChip.tsx';
import { RecordTable } from '../common/lists/RecordTable.tsx';
import { BatchButtons } from './BatchButtons.tsx';
import { BookAgain } from './BookAgain.tsx';
import { Lateness } from './Lateness.tsx';
import { OrderCard } from './OrderCard.tsx';
import { RowMenu } from './RowMenu.tsx';
import { contactName, joined, orderPath } from './wordsOf.ts';

const CLIPPED = {
  maxWidth: 'max(210px, 16vw)',
  overflow: 'hidden',
  textOverflow: 'ellipsis',
  whiteSpace: 'nowrap',
};

/** For screen readers only. */
const UNSEEN = { width: '1px', height: '1px', overflow: 'hidden', clipPath: 'inset(50%)' };

/** Floats at the foot of the window, so that it is in reach from any row and moves none. */
const BATCH_BAR = {
  '& .RaBulkActionsToolbar-toolbar.RaBulkActionsToolbar-toolbar': {
    position: 'fixed',
    inset: 'auto auto 20px 50%',
    transform: 'translateX(-50%)',
    transition: 'none',
    width: 'max-content',
    gap: 3,
    borderRadius: 1,
    boxShadow: 6,
    color: 'text.primary',
  },
  '& .RaBulkActionsToolbar-collapsed': { display: 'none' },
};

function TwoLines({ first, second }: { first: ReactNode; second?: ReactNode }): ReactElement {
  return (
    <>
      <Box sx={CLIPPED}>{first}</Box>
      <Box sx={{ ...CLIPPED, color: 'text.secondary', fontSize: 12 }}>{second}</Box>
    </>
  );
}

function OrderLink({ order }: { order: Order }): ReactElement {
  const link = (
    <Link
      component={RouterLink}
      to={orderPath(order.id)}
      underline="hover"
      onClick={(event) => event.stopPropagation()}
      sx={{ fontWeight: 600 }}
    >
      {order.number}
    </Link>
  );
  return (
    <TwoLines
      first={link}
      second={order.external_id === order.number ? order.reference : order.external_id}
    />
  );
}

interface Props {
  empty?: string;
  withBatch?: boolean;
}

function Rows({
  empty,
  withBatch,
  onBookAgain,
}: Props & { onBookAgain: (order: Order) => void }): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const noPin = (
    <Box sx={{ color: 'error.main', fontSize: 12, fontWeight: 600 }}>{translate('orders.no_pin')}</Box>
  );
  return (
    <RecordTable
      entity={orderEntity}
      card={OrderCard}
      sx={{ ...BATCH_BAR, '& .MuiTableCell-root:not(.MuiTableCell-paddingCheckbox)': { px: 1.25 } }}
      empty={empty}
      rowClick={(id) => orderPath(Number(id))}
      bulkActionButtons={withBatch && mayI('orders', 'cancel') ? <BatchButtons /> : false}
    >
      <DataTable.Col<Order>
        source="number"
        label="orders.number"
        render={(order) => <OrderLink order={order} />}
      />
      <DataTable.Col<Order>
        source="status"
        label="fields.status"
        render={({ status, located, live }) => (
          <>
            <StatusChip status={status} />
            {live && !located && noPin}
          </>
        )}
      />
      <DataTable.Col<Order>
        source="pickup_name"
        label="orders.pickup"
        render={(order) => (
          <TwoLines first={order.pickup_name ?? order.pickup_address} second={order.company_name} />
        )}
      />
      <DataTable.Col<Order>
        source="address_line_1"
        label="orders.drop_off"
        render={(order) => (
          <TwoLines first={order.address_line_1} second={joined([contactName(order), order.postal_code])} />
        )}
      />
      {mayI('orders', 'read_driver') && (
        <DataTable.Col<Order>
          source="driver_name"
          label="fields.user_id"
          render={(order) => <TwoLines first={order.driver_name} />}
        />
      )}
      <DataTable.Col<Order>
        source="deadline_at"
        label="orders.deadline"
        render={(order) => (
          <TwoLines
            first={format.moment(order.deadline_at, order.time_zone)}
            second={<Lateness order={order} />}
          />
        )}
      />
      <DataTable.Col<Order>
        source="price_for_company"
        label="orders.price"
        align="right"
        render={(order) => format.money(order.price_for_company, order.currency)}
      />
      {mayI('orders', 'create') && (
        <DataTable.Col<Order>
          label={<Box sx={UNSEEN}>{translate('orders.actions')}</Box>}
          align="right"
          render={(order) => <RowMenu order={order} onBookAgain={() => onBookAgain(order)} />}
        />
      )}
    </RecordTable>
  );
}

/** The orders of the surrounding list. A form that one of them opens stays open when its row leaves. */
export function OrderRows(props: Props): ReactElement {
  const [repeated, setRepeated] = useState<Order>();
  return (
    <>
      <Rows {...props} onBookAgain={setRepeated} />
      {repeated && <BookAgain order={repeated} onClose={() => setRepeated(undefined)} />}
    </>
  );
}
