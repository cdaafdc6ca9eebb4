import type { BankColumn } from '../../../../domain/billing/bankFile.ts';
import { BANK_COLUMNS } from '../../../../domain/billing/bankFile.ts';
import { plain } from '../../platform/tables/header.ts';

/** As banks head their columns, best first. */
const HEADINGS: Record<BankColumn, string> = {
  date: `booking date, posting date, posted date, post date, date completed, completed date, transaction date, date,
    buchungstag, buchungsdatum, buchung, datum, fecha operacion, fecha de operacion, f operacion, fecha contable, fecha,
    date operation, date de l operation, date d operation, date de comptabilisation, date comptable, dateop, data contabile,
    data operazione, data registrazione, data lancamento, data do lancamento, data mov, data movimento, data, value date,
    wertstellung, valutadatum, wert, fecha valor, f valor, date de valeur, date valeur, data valuta, data valor`,
  amount: `amount, transaction amount, net amount, value, betrag, umsatz, importe, monto, cantidad, montant,
    montant de l operation, montant operation, importo, valor, montante, credit debit, debit credit`,
  paid_in: `paid in, money in, credit, credits, credit amount, deposit, deposits, in, haben, eingang, gutschrift, einnahmen,
    haber, abono, abonos, ingreso, ingresos, depositos, entrate, accrediti, accredito, avere, credito, creditos, entrada, entradas`,
  paid_out: `paid out, money out, debit, debits, debit amount, withdrawal, withdrawals, out, soll, ausgang, belastung, ausgaben,
    debe, cargo, cargos, gasto, gastos, retiros, uscite, addebiti, addebito, dare, debito, debitos, saida, saidas`,
  direction: `credit debit indicator, debit credit indicator, cr dr, dr cr, c d, d c, soll haben, soll haben kennzeichen, s h,
    d h, sens, segno, deb cred`,
  balance: `balance, running balance, running bal, saldo, kontostand, saldo nach buchung, disponible, solde, saldo contabile`,
  currency: `payment currency, currency, ccy, wahrung, waehrung, divisa, moneda, devise, moeda`,
  status: `status, state, info, estado, etat, statut, stato`,
  payer: `payer, payer name, name, counter party, counterparty, counterparty name, from, sender, payee, partner name,
    auftraggeber, auftraggeber empfanger, auftraggeber begunstigter, begunstigter auftraggeber, begunstigter zahlungspflichtiger,
    beguenstigter zahlungspflichtiger, zahlungspflichtige r, name zahlungsbeteiligter, ordenante, remitente, beneficiario ordenante,
    nombre, contrepartie, nom de la contrepartie, tiers, emetteur, ordinante, controparte, pagador, nome, razao social`,
  text: `description, transaction description, details, transaction details, reference, payment reference, customer reference,
    ref, narrative, memo, particulars, notes, additional information, verwendungszweck, vorgang verwendungszweck, buchungstext,
    beschreibung, kundenreferenz, concepto, descripcion, detalle, movimiento, observaciones, referencia, mas datos, libelle,
    libelle operation, libelle simplifie, detail de l ecriture, informations complementaires, label, motif, descrizione,
    descrizione operazione, descrizione estesa, descrizione completa, causale, causale descrizione, dettagli, operazione, descricao,
    historico, lancamento, detalhes, complemento`,
  unused: `type, transaction type, sort code, account, account number, account name, iban, bic, category, number, id,
    transaction id, orig amount, orig currency, fee, auftragskonto, documento, identificador`,
};

const KNOWN = new Map(
  BANK_COLUMNS.flatMap((holds) =>
    HEADINGS[holds].split(',').map((heading, rank) => [plain(heading), { holds, rank }] as const),
  ),
);

/** A heading may name its currency, as in `Betrag (€)` or `Montant en euros`, or be one of several, as in `Narrative 2`. */
const bareHeading = (heading: string): string =>
  plain(heading.replace(/\(.*|R\$|\b(?:in |en |em )?(?:euros?|eur|gbp|usd|chf|brl|mxn)\b|\d+$/gi, ''));

export const knownHeading = (heading: string): { holds: BankColumn; rank: number } | undefined =>
  heading.length > 60 ? undefined : KNOWN.get(bareHeading(heading));

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

const IN = setOf('+ c cr crdt cred credit credito h haben haber a abono avere entrada entrata in gutschrift');
const OUT = setOf(
  '- d dr db dbit deb debit debito s soll debe cargo dare saida uscita out belastung lastschrift',
);

/** 1 for a mark of money coming in, and -1 for one of money going out. */
export function directionOf(cell: string): 1 | -1 | undefined {
  const word = plain(cell) || cell;
  if (IN.has(word)) return 1;
  return OUT.has(word) ? -1 : undefined;
}

/** Such a line may never be booked, or come again under another date. */
export const isUnbooked = (status: string): boolean =>
  /pend|revert|declin|fail|cancel|vorgemerkt|storn|attente|attesa|noncontabilizz|agendad/.test(plain(status));

const SUMS = [
  /(opening|closing|starting|beginning|ending|previous|final|account)?balance((brought|carried)forward|asof|[bc]f)?/,
  /(anfangs|end|schluss)saldo|(alter|neuer)?kontostand(am|vom)?|(gesamt)?summe|gesamt/,
  /saldo(contabile|disponibile|total)?(anterior|dodia|inicial|iniziale|finale?|atual|actual|disponivel(dia)?)?(al?|em)?/,
  /(ancien|nouveau)?solde(initial|final|crediteur|debiteur)?(au)?|(sub|grand)?total[es]?|totaux/,
];
const SUM = new RegExp(`^(${SUMS.map(({ source }) => source).join('|')})(\\d{6,8})?$`);

/** A total or a balance, which some banks set among the lines. "Saldo fattura 12" is a payment. */
export const isSumLabel = (cell: string): boolean => cell.length < 60 && SUM.test(plain(cell));
