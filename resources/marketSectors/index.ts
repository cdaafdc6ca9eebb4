import { marketSector } from '../../domain/entities/marketSector.ts';
import { resourceOf } from '../common/resource/resourceOf.tsx';

export const marketSectors = resourceOf(marketSector);
