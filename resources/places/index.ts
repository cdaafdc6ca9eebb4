import { place } from '../../domain/entities/place.ts';
import { resourceOf } from '../common/resourceOf.tsx';

export const places = resourceOf(place);
