import {
  Box,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControlLabel,
  Typography,
} from '@mui/material';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { useTranslate } from 'react-admin';
import type { BankMatch, Payable, SeenBankLine } from '../../../../domain/billing/bankLines.ts';
import { idsOf, sum, takeUpTo } from '../../../../domain/collections/lists.ts';
import type { Named } from '../../../../resources/reports/inputs.tsx';
import { NamePicker } from '../../../../resources/reports/inputs.tsx';
import { useFormat } from '../../../ui/format.ts';

/** Where a line's money goes. */
export type Target = Pick<BankMatch, 'company_id' | 'statement_ids'>;

interface Props {
  line: SeenBankLine;
  first: Target | null;
  companies: Named[];
  invoices: Payable[];
  onChoose: (target: Target) => void;
  onClose: () => void;
}

export function MatchDialog({ line, first, companies, invoices, onChoose, onClose }: Props): ReactElement {
  const [translate, format] = [useTranslate(), useFormat()];
  const [company_id, setCompanyId] = useState(first?.company_id);
  const [ids, setIds] = useState(first?.statement_ids ?? []);
  const money = (amount: number): string => format.money(amount, line.currency);
  const openOf = (id?: number): Payable[] =>
    invoices.filter((each) => each.company_id === id && each.currency === line.currency);
  const ticked = openOf(company_id).filter(({ id }) => ids.includes(id));
  const left = line.amount - sum(ticked.map(({ owed }) => owed));
  function chooseCompany(id?: number): void {
    const exact = openOf(id).find(({ owed }) => owed === line.amount);
    setCompanyId(id);
    setIds(idsOf(exact ? [exact] : takeUpTo(openOf(id), line.amount, ({ owed }) => owed)));
  }
  function confirm(): void {
    if (company_id) onChoose({ company_id, statement_ids: idsOf(ticked) });
    onClose();
  }
  return (
    <Dialog open onClose={onClose} fullWidth maxWidth="sm">
      <DialogTitle>{translate('bank.what_for', { amount: money(line.amount) })}</DialogTitle>
      <DialogContent sx={{ display: 'grid', gap: 1, alignContent: 'start' }}>
        <Typography color="textSecondary" sx={{ overflowWrap: 'anywhere' }}>
          {[format.plainDate(line.day), line.payer, line.text].filter(Boolean).join(' · ')}
        </Typography>
        <NamePicker
          label="fields.company_id"
          options={companies}
          value={company_id}
          onChange={chooseCompany}
        />
        <Box sx={{ display: 'grid' }}>
          {openOf(company_id).map(({ id, number, issued_on, owed }) => (
            <FormControlLabel
              key={id}
              label={`${number} · ${format.plainDate(issued_on)} · ${money(owed)}`}
              control={
                <Checkbox
                  checked={ids.includes(id)}
                  onChange={(_event, isOn) => setIds(isOn ? [...ids, id] : ids.filter((each) => each !== id))}
                />
              }
            />
          ))}
        </Box>
        {company_id && left !== 0 && (
          <Typography role="status" color="textSecondary">
            {translate(left > 0 ? 'payments.left_as_credit' : 'bank.still_owed', {
              amount: money(Math.abs(left)),
            })}
          </Typography>
        )}
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button color="secondary" onClick={onClose}>
          {translate('ra.action.close')}
        </Button>
        <Button variant="contained" disabled={!company_id} onClick={confirm}>
          {translate('bank.use_match')}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
