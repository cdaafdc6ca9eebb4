import {
  Alert,
  Box,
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
import { type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import { useTranslate } from 'react-admin';
import { fetchDriverOptions } from '../../dataProviders/dispatch.ts';
import type { LiveOrder } from '../../domain/dispatch/board.ts';
import type { DriverOption } from '../../domain/dispatch/drivers.ts';
import { searchTerms, searchText } from '../../domain/text/search.ts';
import { secondsBetween } from '../../domain/time/instants.ts';
import { useFormat } from '../../src/ui/format.ts';
import { MakeMissing } from '../common/commands/MakeMissing.tsx';
import { messageOf } from '../common/commands/useCause.ts';
import { EmptyState } from '../common/layout/EmptyState.tsx';
import { useIsPhone } from '../common/layout/useIsPhone.ts';
import { joined } from '../orders/wordsOf.ts';
import { CallButton } from './DriverContact.tsx';

const MOST_SHOWN = 30;

const STACKED = {
  display: 'block',
  px: 0,
  pt: 0,
  pb: 0.5,
  '& .MuiListItemText-root': { mb: 0 },
  '& .MuiListItemText-primary': { fontSize: 15, fontWeight: 620 },
  '& > .MuiBox-root': {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'baseline',
    columnGap: 1,
    textAlign: 'left',
  },
};

interface OptionProps {
  driver: DriverOption;
  order: LiveOrder;
  isActive: boolean;
  isPhone: boolean;
  disabled?: boolean;
  onChoose: () => void;
}

function Option({ driver, order, isActive, isPhone, disabled, onChoose }: OptionProps): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isActive) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isActive]);

  const facts = joined([
    driver.metres_away !== null &&
      translate('assign.away', { distance: format.distance(driver.metres_away) }),
    translate('assign.order_count', { smart_count: driver.order_count }),
  ]);
  const reasons = joined([
    driver.is_silent && translate('risks.driver_silent'),
    ...driver.obstacles.map((obstacle) => translate(`errors.field.obstacle_${obstacle}`)),
    driver.passed_over && translate(`assign.passed_over.${driver.passed_over}`),
  ]);
  const late = driver.eta_at ? secondsBetween(order.deadline_at, driver.eta_at) : 0;
  const isEligible = driver.obstacles.length === 0;
  return (
    <ListItemButton
      ref={row}
      selected={isActive}
      disabled={disabled}
      onClick={onChoose}
      sx={isPhone ? STACKED : { borderRadius: 1, gap: 2, py: 0, px: 1 }}
    >
      <ListItemText
        primary={driver.name}
        secondary={
          <>
            {facts}
            <Box component="span" sx={{ color: 'warning.main' }}>
              {reasons && ` · ${reasons}`}
            </Box>
          </>
        }
      />
      <Box sx={{ flex: 'none', textAlign: 'right' }}>
        <Typography variant="body2" color={late >= 60 ? 'error' : 'textPrimary'} sx={{ fontWeight: 600 }}>
          {driver.eta_at
            ? translate('board.eta', { time: format.time(driver.eta_at, order.time_zone) })
            : translate('map.no_position')}
          {late >= 60 && ` · ${translate('orders.late', { time: format.duration(late) })}`}
        </Typography>
        <Typography variant="caption" color={isEligible ? 'primary' : 'warning'}>
          {translate(isEligible ? 'assign.assign' : 'assign.anyway')}
        </Typography>
      </Box>
    </ListItemButton>
  );
}

/** On a phone the driver can be rung first. */
function Row(option: OptionProps): ReactElement {
  if (!option.isPhone) return <Option {...option} />;
  return (
    <Box
      sx={{
        display: 'flex',
        alignItems: 'center',
        gap: 1,
        py: 0.25,
        borderBottom: 1,
        borderColor: 'divider',
      }}
    >
      <Option {...option} />
      <CallButton driverId={option.driver.id} />
    </Box>
  );
}

interface Props {
  /** The drivers are ranked for the first. */
  orders: readonly LiveOrder[];
  isBusy?: boolean;
  onChoose: (driver: DriverOption) => void;
  onClose: () => void;
  /** Shown beneath the list, for the driver whom Enter would choose. */
  effectOf?: (driverId: number) => ReactNode;
  /** What to settle before choosing. */
  children?: ReactNode;
}

/** Each driver with an ETA and any reason that they were passed over, the best first. Type, arrows and Enter choose. */
export function DriverPicker({ orders, isBusy, onChoose, onClose, effectOf, children }: Props): ReactElement {
  const translate = useTranslate();
  const [query, setQuery] = useState('');
  const [place, setPlace] = useState(0);
  // A thumb chooses by a tap: no row is marked for Enter, and no keyboard covers the list.
  const isPhone = useIsPhone();
  const order = orders[0] as LiveOrder;
  // Read once, so that the rows do not change places under the dispatcher's hand.
  const { data, error } = useQuery({
    queryKey: ['driver_options', order.id],
    queryFn: () => fetchDriverOptions(order.id),
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
  const terms = searchTerms(query);
  const drivers = data
    ?.filter(({ name }) => terms.every((term) => searchText([name]).includes(term)))
    .slice(0, MOST_SHOWN);
  const active = isPhone ? undefined : drivers?.[place];

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step || event.key === 'Enter') event.preventDefault();
    if (step && drivers?.[place + step]) setPlace(place + step);
    if (event.key === 'Enter' && active && !isBusy) onChoose(active);
  }

  const words = { number: order.number, driver: order.driver_name, count: orders.length };
  const one = order.user_id ? 'assign.retitle' : 'assign.title';
  return (
    <Dialog
      open
      onClose={onClose}
      fullWidth
      maxWidth="sm"
      transitionDuration={0}
      onClick={(event) => event.stopPropagation()}
    >
      <DialogTitle sx={{ pb: 0 }}>
        {translate(orders.length > 1 ? 'assign.title_many' : one, words)}
      </DialogTitle>
      <Box sx={{ px: isPhone ? 2 : 3, py: 0.5 }}>
        {children}
        <TextField
          autoFocus={!isPhone}
          label={translate('ra.action.search')}
          value={query}
          onKeyDown={onKeyDown}
          onChange={({ target }) => {
            setQuery(target.value);
            setPlace(0);
          }}
        />
      </Box>
      <DialogContent sx={{ height: isPhone ? '55dvh' : 330, py: 0, px: 2 }}>
        {error && <Alert severity="error">{messageOf(error, translate)}</Alert>}
        {((!data && !error) || isBusy) && <LinearProgress aria-label={translate('ra.page.loading')} />}
        {drivers?.length === 0 && (
          <EmptyState text={translate('assign.no_drivers')} action={<MakeMissing missing="driver" />} />
        )}
        <List dense disablePadding component="div">
          {drivers?.map((driver) => (
            <Row
              key={driver.id}
              {...{ driver, order, isPhone }}
              isActive={driver === active}
              disabled={isBusy}
              onChoose={() => onChoose(driver)}
            />
          ))}
        </List>
      </DialogContent>
      <DialogActions sx={{ px: 3, alignItems: 'flex-end', borderTop: 1, borderColor: 'divider' }}>
        {effectOf && !isPhone && (
          <Box sx={{ flex: 1, height: 116, overflow: 'hidden' }}>{active && effectOf(active.id)}</Box>
        )}
        <Button color="secondary" onClick={onClose}>
          {translate('ra.action.close')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
