import AddIcon from '@mui/icons-material/Add';
import { ButtonBase, Card, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { Link } from 'react-router';
import type { RosteredShift } from '../../domain/entities/shift.ts';
import type { Rota, RotaDriver } from '../../domain/firm/rota.ts';
import { addDays, dayStart, localDay, wallClock } from '../../domain/time/localTime.ts';
import { useFormat } from '../../src/ui/format.ts';
import { useNow } from '../../src/ui/useNow.ts';
import type { CreateState } from '../common/lists/AddButton.tsx';
import { useWayBack } from '../common/lists/useWayBack.ts';
import { ShiftVehicle } from './ShiftVehicle.tsx';

const BLOCK = { display: 'flex', width: '100%', borderRadius: 1, py: '3px', fontSize: 12, fontWeight: 600 };

function ShiftBlock({ shift, zone }: { shift: RosteredShift; zone: string }): ReactElement {
  const clock = (instant: string): string => wallClock(instant, zone).slice(11);
  const look = shift.user_id
    ? { bgcolor: 'action.selected' }
    : { border: '1px dashed', borderColor: 'text.secondary' };
  return (
    <ButtonBase
      component={Link}
      to={`/admin/shifts/${shift.id}`}
      title={shift.way_point_name ?? undefined}
      focusRipple
      sx={{ ...BLOCK, ...look, mb: '2px', flexDirection: 'column' }}
    >
      {clock(shift.starts_at)}–{clock(shift.ends_at)}
      <ShiftVehicle shift={shift} />
    </ButtonBase>
  );
}

interface RowProps {
  rota: Rota;
  cityId: number;
  /** With none it is the row of open shifts. */
  driver?: RotaDriver;
}

function RotaRow({ rota, cityId, driver }: RowProps): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const back = useWayBack();
  const zone = rota.time_zone;
  const name = driver?.name ?? translate('shifts.open');
  const own = rota.shifts.filter(({ user_id }) => user_id === (driver?.id ?? null));
  const on = (day: string): RosteredShift[] =>
    own.filter(
      (shift) => shift.starts_at < dayStart(addDays(day, 1), zone) && shift.ends_at > dayStart(day, zone),
    );
  const newShift = (day: string): CreateState => ({
    defaults: { user_id: driver?.id, city_id: cityId, starts_at: `${day}T09:00`, ends_at: `${day}T17:00` },
    back,
  });
  return (
    <TableRow hover sx={{ verticalAlign: 'top', '&:not(:hover) .add:not(:focus)': { opacity: 0.3 } }}>
      <TableCell component="th" scope="row" sx={{ fontWeight: 550 }}>
        {name}
      </TableCell>
      {rota.days.map((day) => (
        <TableCell key={day} sx={{ p: '3px' }}>
          {on(day).map((shift) => (
            <ShiftBlock key={shift.id} shift={shift} zone={zone} />
          ))}
          <ButtonBase
            className="add"
            component={Link}
            to="/admin/shifts/create"
            state={newShift(day)}
            aria-label={translate('shifts.add_on', { name, day: format.day(day) })}
            focusRipple
            sx={{ ...BLOCK, color: 'text.secondary' }}
          >
            <AddIcon sx={{ fontSize: 14 }} />
          </ButtonBase>
        </TableCell>
      ))}
      <TableCell align="right">{driver && format.hours(driver.rostered_seconds)}</TableCell>
      <TableCell align="right">{driver && format.hours(driver.clocked_seconds)}</TableCell>
    </TableRow>
  );
}

/** A row for each driver and a column for each day. A night shift stands on both of its days. */
export function RotaGrid({ rota, cityId }: Omit<RowProps, 'driver'>): ReactElement {
  const translate = useTranslate();
  const format = useFormat();
  const today = localDay(useNow(60), rota.time_zone);
  return (
    <Card sx={{ overflowX: 'auto' }}>
      <Table size="small" sx={{ tableLayout: 'fixed', minWidth: 980 }}>
        <TableHead>
          <TableRow>
            <TableCell sx={{ width: 150 }}>{translate('fields.user_id')}</TableCell>
            {rota.days.map((day) => (
              <TableCell
                key={day}
                align="center"
                aria-current={day === today && 'date'}
                sx={{ px: 0, '&[aria-current=date]': { color: 'primary.main' } }}
              >
                {format.day(day)}
              </TableCell>
            ))}
            <TableCell align="right" sx={{ width: 90 }}>
              {translate('shifts.rostered')}
            </TableCell>
            <TableCell align="right" sx={{ width: 90 }}>
              {translate('shifts.clocked')}
            </TableCell>
          </TableRow>
        </TableHead>
        <TableBody>
          <RotaRow rota={rota} cityId={cityId} />
          {rota.drivers.map((driver) => (
            <RotaRow key={driver.id} rota={rota} cityId={cityId} driver={driver} />
          ))}
        </TableBody>
      </Table>
    </Card>
  );
}
