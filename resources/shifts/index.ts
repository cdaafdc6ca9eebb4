import { shift } from '../../domain/entities/shift.ts';
import { resourceOf } from '../common/resourceOf.tsx';

export const shifts = resourceOf(shift);
