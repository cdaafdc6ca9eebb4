import type { ResourceProps } from 'react-admin';
import { cities } from './cities/index.ts';
import { companies } from './companies/index.ts';
import { customers } from './customers/index.ts';
import { exceptions } from './exceptions/index.ts';
import { notifications } from './notifications/index.ts';
import { orders } from './orders/index.ts';
import { places } from './places/index.ts';
import { runs } from './runs/index.ts';
import { shifts } from './shifts/index.ts';
import { userResources } from './users/index.ts';
import { wayPoints } from './wayPoints/index.ts';

export const RESOURCES: ResourceProps[] = [
  cities,
  companies,
  customers,
  exceptions,
  orders,
  places,
  runs,
  shifts,
  notifications,
  ...userResources,
  wayPoints,
];
