import { city } from '../../domain/entities/city.ts';
import { resourceOf } from '../common/resourceOf.tsx';

export const cities = resourceOf(city);
