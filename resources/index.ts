import type { ResourceProps } from 'react-admin';
import { cities } from './cities/index.tsx';
import { companies } from './companies/index.tsx';
import { customers } from './customers/index.tsx';
import { exceptionGroups, exceptions } from './exceptions/index.tsx';
import { marketSectors } from './marketSectors/index.ts';
import { notifications } from './notifications/index.ts';
import { orderResolutions } from './orderResolutions/index.tsx';
import { orders } from './orders/index.ts';
import { paymentModes } from './paymentModes/index.ts';
import { places } from './places/index.tsx';
import { runs } from './runs/index.ts';
import { serviceAreas } from './serviceAreas/index.tsx';
import { services } from './services/index.tsx';
import { shifts } from './shifts/index.ts';
import { tickets } from './tickets/index.tsx';
import { userResources } from './users/index.ts';
import { wayPoints } from './wayPoints/index.tsx';

export const RESOURCES: ResourceProps[] = [
  cities,
  companies,
  customers,
  exceptionGroups,
  exceptions,
  marketSectors,
  orderResolutions,
  paymentModes,
  serviceAreas,
  services,
  orders,
  places,
  runs,
  shifts,
  notifications,
  tickets,
  ...userResources,
  wayPoints,
];
