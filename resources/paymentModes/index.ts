import { paymentMode } from '../../domain/entities/paymentMode.ts';
import { resourceOf } from '../common/resourceOf.tsx';

export const paymentModes = resourceOf(paymentMode);
