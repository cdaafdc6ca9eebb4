import { useState } from 'react';
import type { Parcel } from '../../../domain/orders/parts.ts';
import type { OrderStop, Visit } from '../route/visits.ts';
import { keep, phone, usePhone } from '../state/phone.ts';
import type { ProofForm } from './proofForm.ts';
import { EMPTY_FORM } from './proofForm.ts';

export type ChangeForm = (changes: Partial<ProofForm>) => void;

/** Scans are stored as they are made, so that closing the sheet or the app loses none. */
export function useProofForm({ orderStops }: Visit, first: Partial<ProofForm> = {}): [ProofForm, ChangeForm] {
  const { scans } = usePhone();
  const [form, setForm] = useState({ ...EMPTY_FORM, ...first });
  const scanned = orderStops.flatMap(({ job }) => scans?.[job.id] ?? []);
  return [{ ...form, scanned }, (changes) => setForm((before) => ({ ...before, ...changes }))];
}

export function keepScan({ job }: OrderStop, { barcode }: Parcel): Promise<void> {
  const { scans } = phone();
  return keep({ scans: { ...scans, [job.id]: [...new Set([...(scans?.[job.id] ?? []), barcode])] } });
}
