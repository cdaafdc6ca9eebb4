import { wayPoint } from '../../domain/entities/wayPoint.ts';
import { resourceOf } from '../common/resourceOf.tsx';

export const wayPoints = resourceOf(wayPoint);
