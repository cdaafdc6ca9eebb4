import { useState } from 'react';
import { idsOf } from '../../../domain/collections/lists.ts';
import type { Parcel } from '../../../domain/orders/parts.ts';
import type { OrderStop, Visit } from '../route/visits.ts';
import { parcelsOf } from '../route/visits.ts';
import { keep, phone, usePhone } from '../state/phone.ts';
import type { ProofForm } from './proofForm.ts';
import { EMPTY_FORM } from './proofForm.ts';

export type ChangeForm = (changes: Partial<ProofForm>) => void;

/** Scans, and what is missing at a pickup, are stored as they are made, so that closing the sheet or the app loses none. */
export function useProofForm(visit: Visit, first: Partial<ProofForm> = {}): [ProofForm, ChangeForm] {
  const { scans, missingIds = [] } = usePhone();
  const [form, setForm] = useState({ ...EMPTY_FORM, ...first });
  const scanned = visit.orderStops.flatMap(({ job }) => scans?.[job.id] ?? []);
  const isPickup = visit.stop.kind === 'pickup';
  const ownIds = idsOf(parcelsOf(visit));
  const stayingIds = (isPickup ? missingIds : form.stayingIds).filter((id) => ownIds.includes(id));
  function change(changes: Partial<ProofForm>): void {
    if (isPickup && changes.stayingIds)
      keep({ missingIds: [...missingIds.filter((id) => !ownIds.includes(id)), ...changes.stayingIds] });
    else setForm((before) => ({ ...before, ...changes }));
  }
  return [{ ...form, scanned, stayingIds }, change];
}

export function keepScan({ job }: OrderStop, { barcode }: Parcel): Promise<void> {
  const { scans } = phone();
  return keep({ scans: { ...scans, [job.id]: [...new Set([...(scans?.[job.id] ?? []), barcode])] } });
}
