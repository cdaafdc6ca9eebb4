import type { ResourceProps } from 'react-admin';
import { Route } from 'react-router';
import { TicketList } from './TicketList.tsx';
import { TicketPage } from './TicketPage.tsx';

export const tickets: ResourceProps = {
  name: 'tickets',
  list: <TicketList view="all" />,
  edit: TicketPage,
  children: (['mine', 'messages', 'at_risk'] as const).map((view) => (
    <Route key={view} path={view} element={<TicketList view={view} />} />
  )),
};
