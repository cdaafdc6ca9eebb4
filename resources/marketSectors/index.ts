import { marketSector } from '../../domain/entities/marketSector.ts';
import { resourceOf } from '../common/resourceOf.tsx';

export const marketSectors = resourceOf(marketSector);
