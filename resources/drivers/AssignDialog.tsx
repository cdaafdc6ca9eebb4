import {
  Alert,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  LinearProgress,
  List,
  ListItemButton,
  ListItemText,
  TextField,
  Typography,
} from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslate } from 'react-admin';
import { assignOrder, fetchDriverOptions } from '../../dataProviders/dispatch.ts';
import type { DriverOption } from '../../domain/drivers.ts';
import type { Order } from '../../domain/entities/order.ts';
import { searchTerms, searchText } from '../../domain/search.ts';
import { useFormat } from '../../src/ui/format.ts';
import { EmptyState } from '../common/EmptyState.tsx';
import { useCommand } from '../common/useCommand.ts';

const MOST_SHOWN = 50;

function Option({
  driver,
  disabled,
  onChoose,
}: {
  driver: DriverOption;
  disabled: boolean;
  onChoose: () => void;
}): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const facts = [
    driver.metres_away !== null &&
      translate('assign.away', { distance: format.distance(driver.metres_away) }),
    translate('assign.order_count', { smart_count: driver.order_count }),
    ...driver.obstacles.map((obstacle) => translate(`errors.field.obstacle_${obstacle}`)),
  ];
  const isEligible = driver.obstacles.length === 0;
  return (
    <ListItemButton disabled={disabled} onClick={onChoose} sx={{ borderRadius: 1, gap: 2 }}>
      <ListItemText primary={driver.name} secondary={facts.filter(Boolean).join(' · ')} />
      <Typography variant="button" color={isEligible ? 'primary' : 'warning'} sx={{ flex: 'none' }}>
        {translate(isEligible ? 'assign.assign' : 'assign.anyway')}
      </Typography>
    </ListItemButton>
  );
}

/** Gives an order to a driver, or to another. Choosing one who is not eligible forces it, and the row says why. */
export function AssignDialog({ order, onClose }: { order: Order; onClose: () => void }): ReactElement {
  const translate = useTranslate();
  const [query, setQuery] = useState('');
  const { data, error } = useQuery({
    queryKey: ['order', order.id, 'drivers'],
    queryFn: () => fetchDriverOptions(order.id),
  });
  const assign = useCommand(
    (driver: DriverOption) => assignOrder(order, driver.id, driver.obstacles.length > 0),
    {
      failed: 'assign.failed',
      done: 'assign.done',
      changes: ['orders'],
    },
  );
  const drivers = data?.filter(({ name }) =>
    searchTerms(query).every((term) => searchText([name]).includes(term)),
  );

  return (
    <Dialog open onClose={onClose} fullWidth maxWidth="xs" onClick={(event) => event.stopPropagation()}>
      <DialogTitle>
        {translate(order.user_id ? 'assign.retitle' : 'assign.title', {
          number: order.number,
          driver: order.driver_name,
        })}
      </DialogTitle>
      <DialogContent sx={{ height: 420 }}>
        <TextField
          autoFocus
          label={translate('ra.action.search')}
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        {error && <Alert severity="error">{translate(error.message, { _: error.message })}</Alert>}
        {((!data && !error) || assign.isPending) && (
          <LinearProgress aria-label={translate('ra.page.loading')} />
        )}
        {drivers?.length === 0 && <EmptyState text={translate('assign.no_drivers')} />}
        <List dense component="div">
          {drivers?.slice(0, MOST_SHOWN).map((driver) => (
            <Option
              key={driver.id}
              driver={driver}
              disabled={assign.isPending}
              onChoose={() => assign.mutate(driver, { onSuccess: onClose })}
            />
          ))}
        </List>
      </DialogContent>
      <DialogActions>
        <Button color="secondary" onClick={onClose}>
          {translate('ra.action.close')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
