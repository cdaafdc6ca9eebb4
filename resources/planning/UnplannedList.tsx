import { ListItemButton, ListItemText, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useTranslate } from 'react-admin';
import { keyedById } from '../../domain/collections/lists.ts';
import type { DayPlan, Unplanned } from '../../domain/dispatch/drafts.ts';
import { remedyText } from '../../domain/dispatch/remedies.ts';
import { useFormat } from '../../src/ui/format.ts';
import { usePromised } from './usePromised.ts';
import { useRouteName } from './useRouteName.ts';

/** The map has them all. */
const MOST_LISTED = 200;

/** Why, and what would fit it. */
export function useWhyLeftOut(): (order: Unplanned) => string {
  const translate = useTranslate();
  const format = useFormat();
  return ({ reason, remedy }) => {
    const why = translate(`planning.reasons.${reason}`);
    return remedy
      ? translate('plans.would_fit', { why, remedy: translate(...remedyText(remedy, format)) })
      : why;
  };
}

/** The orders that are on no route, and those that the last step moved. */
export function UnplannedList({
  plan,
  onChoose,
}: {
  plan: DayPlan;
  onChoose: (ids: number[]) => void;
}): ReactElement {
  const translate = useTranslate();
  const [why, nameOf, promised] = [useWhyLeftOut(), useRouteName(), usePromised(plan.time_zone)];
  const orders = keyedById(plan.orders);

  function section(title: string, rows: (readonly [id: number, text: string])[]): ReactNode {
    if (rows.length === 0) return null;
    return (
      <>
        <Typography variant="subtitle2" component="h3" sx={{ px: 2, pt: 1.5, pb: 0.5 }}>
          {translate(title, { count: rows.length })}
        </Typography>
        {rows.slice(0, MOST_LISTED).map(([id, text]) => (
          <ListItemButton key={id} dense divider onClick={() => onChoose([id])}>
            <ListItemText
              primary={`${orders.get(id)?.address_line_1} · ${orders.get(id)?.number}`}
              secondary={text}
              slotProps={{ secondary: { sx: { '::first-letter': { textTransform: 'uppercase' } } } }}
            />
          </ListItemButton>
        ))}
      </>
    );
  }
  function stateOf(left: Unplanned): string {
    const order = orders.get(left.order_id);
    return order && left.reason === 'unplanned' ? promised(order) : why(left);
  }
  const placeOf = (route: DayPlan['moved'][number]['to']): string =>
    route ? nameOf(route) : translate('plans.no_route');
  return (
    <>
      {section(
        'planning.unplanned',
        plan.unplanned.map((left) => [left.order_id, stateOf(left)]),
      )}
      {section(
        'plans.moved',
        plan.moved.map(({ order_id, from, to }) => [order_id, `${placeOf(from)} → ${placeOf(to)}`]),
      )}
      <Typography variant="body2" color="textSecondary" sx={{ px: 2, py: 1.5 }}>
        {plan.unplanned.length === 0 && `${translate('plans.all_planned')} `}
        {translate('planning.move_help')}
      </Typography>
    </>
  );
}
