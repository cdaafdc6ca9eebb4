import type { ResourceProps } from 'react-admin';
import { fleetVehicle } from '../../domain/entities/fleetVehicle.ts';
import { resourceOf } from '../common/resource/resourceOf.tsx';

export const vehicles: ResourceProps = resourceOf(fleetVehicle);
