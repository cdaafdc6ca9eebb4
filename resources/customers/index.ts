import { customer } from '../../domain/entities/customer.ts';
import { resourceOf } from '../common/resourceOf.tsx';

export const customers = resourceOf(customer);
