import { order } from '../../domain/entities/order.ts';
import { resourceOf } from '../common/resourceOf.tsx';

export const orders = resourceOf(order);
