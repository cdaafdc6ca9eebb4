interface BankDetails {
  bank_account?: string | null;
  bank_code?: string | null;
}

const WELL_FORMED = /^[a-z\d][a-z\d\s./-]*$/i;
const SORT_CODE = /^\d\d[ -]\d\d[ -]\d\d$/;

const compact = (text: string): string => text.toUpperCase().replace(/^IBAN|[^A-Z\d]/g, '');
const isMeantAsIban = (text: string): boolean => /^[A-Z]{2}\d\d/.test(compact(text));

/** ISO 13616: with its first four signs moved to the end, and A as 10, it leaves 1 when divided by 97. */
function isIban(iban: string): boolean {
  const digits = (iban.slice(4) + iban.slice(0, 4)).replace(/[A-Z]/g, (letter) =>
    String(Number.parseInt(letter, 36)),
  );
  return iban.length >= 15 && iban.length <= 34 && BigInt(digits) % 97n === 1n;
}

function accountFault(account: string, code: string): string | undefined {
  if (!WELL_FORMED.test(account)) return 'bank_signs';
  if (isMeantAsIban(account)) return isIban(compact(account)) ? undefined : 'iban';
  return SORT_CODE.test(code) && !/^\d{8}$/.test(compact(account)) ? 'eight_digits' : undefined;
}

function codeFault(code: string): string | undefined {
  if (!WELL_FORMED.test(code)) return 'bank_signs';
  return /^[A-Z]{6}/.test(compact(code)) && ![8, 11].includes(compact(code).length) ? 'bic' : undefined;
}

/** By field, the slips that the form of a number gives away. */
export function bankDetailFaults({ bank_account, bank_code }: BankDetails): Record<string, string> {
  const faults = {
    bank_account: bank_account && accountFault(bank_account, bank_code ?? ''),
    bank_code: bank_code && codeFault(bank_code),
  };
  return Object.fromEntries(
    Object.entries(faults).flatMap(([name, fault]) => (fault ? [[name, fault]] : [])),
  );
}

/** As a bank's upload takes it. A hyphen stays where it may part a check digit from the rest. */
export const forUpload = (text: string): string =>
  isMeantAsIban(text) || SORT_CODE.test(text)
    ? compact(text)
    : text.toUpperCase().replace(/^[^A-Z\d]+|[^A-Z\d/-]/g, '');

/** An IBAN names its bank, and so may another long number. A short one needs the bank's code beside it. */
export const canBePaid = ({ bank_account, bank_code }: BankDetails): boolean =>
  Boolean(bank_account && (bank_code || compact(bank_account).length >= 15));
