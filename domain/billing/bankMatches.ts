import { groupBy, idsOf, keyedById, sum, takeUpTo, valueAt } from '../collections/lists.ts';
import type { BankLine, BankMatch, Payable } from './bankLines.ts';
import type { Payer, Quote } from './bankWords.ts';
import { payerFinder, quotedNumbers } from './bankWords.ts';

/** One that is not `is_tracked` is from before payments were recorded, so only its number can point to it. */
export type KnownInvoice = Payable & { is_tracked: boolean };

type Line = Pick<BankLine, 'amount' | 'currency' | 'payer' | 'text'>;
type Reason = BankMatch['reasons'][number];

/** Among more, some would add up to nearly any amount. */
const MOST_TO_COMBINE = 10;
const RANK = { sure: 0, likely: 1, guess: 2 };

const owedOn = (invoices: readonly KnownInvoice[]): number => sum(invoices.map(({ owed }) => owed));
const isOpen = ({ owed }: KnownInvoice): boolean => owed > 0;

function someAddingUp(invoices: readonly KnownInvoice[], amount: number): KnownInvoice[] | undefined {
  if (amount === 0) return [];
  const [first, ...rest] = invoices;
  if (!first || amount < 0 || owedOn(invoices) < amount) return undefined;
  const others = someAddingUp(rest, amount - first.owed);
  return others ? [first, ...others] : someAddingUp(rest, amount);
}

/** The oldest, as far as the amount goes. */
function reachedBy(invoices: readonly KnownInvoice[], amount: number): KnownInvoice[] {
  return takeUpTo([...invoices], amount, ({ owed }) => owed);
}

/** One for just this amount, or else the oldest in a row, or else any few. */
function addingUp(invoices: readonly KnownInvoice[], amount: number): KnownInvoice[] | undefined {
  const one = invoices.find(({ owed }) => owed === amount);
  const oldest = one ? [one] : reachedBy(invoices, amount);
  return owedOn(oldest) === amount ? oldest : someAddingUp(invoices.slice(0, MOST_TO_COMBINE), amount);
}

function fitOf(invoices: readonly KnownInvoice[], amount: number): Reason {
  if (owedOn(invoices) === amount) return invoices.length > 1 ? 'sum' : 'exact';
  return amount < owedOn(invoices) ? 'part' : 'over';
}

const matchOf = (
  company_id: number,
  invoices: readonly KnownInvoice[],
  confidence: BankMatch['confidence'],
  reasons: (Reason | false)[],
): BankMatch => ({
  company_id,
  statement_ids: idsOf(invoices),
  confidence,
  reasons: reasons.filter((reason) => reason !== false),
});

/** Suggests what the lines of one file pay. It keeps count, so that two lines do not both settle one invoice. */
export class Matcher {
  private readonly invoices: Map<number, KnownInvoice>;
  private readonly byNumber: Map<number, KnownInvoice[]>;
  private readonly byCompany: Map<number, KnownInvoice[]>;
  private readonly byAmount: Map<number, KnownInvoice[]>;
  private readonly findPayers: (text: string) => number[];
  private readonly clues = new Map<Line, { payers: number[]; quotes: Map<number, Quote> }>();

  /** `known` are oldest first, and may be settled. */
  constructor(known: readonly KnownInvoice[], payers: readonly Payer[]) {
    const invoices = known.map((invoice) => ({ ...invoice }));
    const tracked = invoices.filter((invoice) => invoice.is_tracked && isOpen(invoice));
    this.invoices = keyedById(invoices);
    this.byNumber = groupBy(invoices, ({ number }) => Number(number.replace(/\D/g, '')));
    this.byCompany = groupBy(tracked, ({ company_id }) => company_id);
    this.byAmount = groupBy(tracked, ({ owed }) => owed);
    this.findPayers = payerFinder(payers);
  }

  private cluesIn(line: Line): { payers: number[]; quotes: Map<number, Quote> } {
    const known = this.clues.get(line);
    if (known) return known;
    const named = this.findPayers(line.payer);
    const clues = {
      payers: named.length > 0 ? named : this.findPayers(line.text),
      quotes: quotedNumbers(line.text),
    };
    this.clues.set(line, clues);
    return clues;
  }

  private openOf(companyId: number, { currency }: Line): KnownInvoice[] {
    return (this.byCompany.get(companyId) ?? []).filter((each) => isOpen(each) && each.currency === currency);
  }

  private owingJust({ amount, currency }: Line): KnownInvoice[] {
    return (this.byAmount.get(amount) ?? []).filter(
      (each) => each.owed === amount && each.currency === currency,
    );
  }

  /** From the invoices of one company whose numbers the line holds. */
  private byQuotes(
    line: Line,
    companyId: number,
    quoted: { invoice: KnownInvoice; quote: Quote }[],
  ): BankMatch | undefined {
    const { amount } = line;
    const { payers } = this.cluesIn(line);
    const isPayer = payers.includes(companyId);
    const isOther = payers.length > 0 && !isPayer;
    const having = (...quotes: Quote[]): KnownInvoice[] =>
      quoted.filter(({ quote }) => quotes.includes(quote)).map(({ invoice }) => invoice);
    const [plain, all] = [having('whole', 'short'), having('whole', 'short', 'bare')];
    const isWhole = having('whole').length > 0;
    if (!isWhole && isOther) return undefined;
    const who = [isPayer && 'name', isOther && 'other_payer'] as const;
    const as = (invoices: KnownInvoice[], confidence: BankMatch['confidence']): BankMatch =>
      matchOf(companyId, invoices, confidence, ['number', fitOf(invoices, amount), ...who]);

    const meant = plain.filter(isOpen);
    const left = amount - owedOn(meant);
    const more = left === 0 ? [] : addingUp(having('bare').filter(isOpen), left);
    if (more) {
      const isOnlyOne = this.owingJust(line).every(({ company_id }) => company_id === companyId);
      const isSure =
        plain.length > 0
          ? isPayer || (!isOther && (isWhole || isOnlyOne))
          : isPayer && all.length === more.length;
      return as([...meant, ...more], isSure ? 'sure' : plain.length > 0 || isPayer ? 'likely' : 'guess');
    }
    if (plain.length === 0 || (isOther && this.byName(line)?.confidence === 'likely')) return undefined;
    if (meant.length === 0) {
      if (!isWhole && !isPayer) return undefined;
      const instead = addingUp(this.openOf(companyId, line), amount) ?? [];
      return matchOf(companyId, instead, 'guess', [
        'settled',
        instead.length > 0 && fitOf(instead, amount),
        ...who,
      ]);
    }
    // An amount that fits others of theirs may have come with last month's reference.
    const others = this.openOf(companyId, line).filter((invoice) => !meant.includes(invoice));
    const rest = left > 0 && addingUp(others, left);
    if (rest) return as([...meant, ...rest], isOther ? 'guess' : 'likely');
    const isPlainPart = isWhole && isPayer && left < 0 && meant.length === 1 && !addingUp(others, amount);
    return as(meant, isPlainPart ? 'sure' : (isWhole && !isOther) || isPayer ? 'likely' : 'guess');
  }

  private byName(line: Line): BankMatch | undefined {
    const { payers } = this.cluesIn(line);
    const fits = payers.flatMap((id) => {
      const invoices = addingUp(this.openOf(id, line), line.amount);
      return invoices ? [matchOf(id, invoices, 'likely', ['name', fitOf(invoices, line.amount)])] : [];
    });
    const [only] = payers;
    if (fits.length === 1) return fits[0];
    if (only === undefined || payers.length > 1) return undefined;
    const oldest = reachedBy(this.openOf(only, line), line.amount);
    return matchOf(only, oldest, 'guess', [
      'name',
      oldest.length > 0 && 'oldest',
      fitOf(oldest, line.amount),
    ]);
  }

  private byAmountAlone(line: Line): BankMatch | undefined {
    const [only, other] = this.owingJust(line);
    return only && !other ? matchOf(only.company_id, [only], 'guess', ['exact']) : undefined;
  }

  /** As the invoices stand now. */
  suggest(line: Line): BankMatch | null {
    const quoted = [...this.cluesIn(line).quotes].flatMap(([number, quote]) =>
      (this.byNumber.get(number) ?? [])
        .filter(({ currency, is_tracked }) => currency === line.currency && (is_tracked || quote !== 'bare'))
        .map((invoice) => ({ invoice, quote })),
    );
    const byQuotes = [...groupBy(quoted, ({ invoice }) => invoice.company_id)].flatMap(
      ([id, some]) => this.byQuotes(line, id, some) ?? [],
    );
    const byName = this.byName(line);
    // A settled invoice that is named again may be paid twice, which the payer's name alone would hide.
    const isRepeat = byQuotes.some(
      ({ company_id, reasons }) => company_id === byName?.company_id && reasons.includes('settled'),
    );
    const [best, next] = [...byQuotes, ...(byName && !isRepeat ? [byName] : [])].toSorted(
      (a, b) => RANK[a.confidence] - RANK[b.confidence],
    );
    if (!best) return this.byAmountAlone(line) ?? null;
    return next?.confidence === 'sure' ? { ...best, confidence: 'likely' } : best;
  }

  /** Counts the line as paid, for those that are matched after it. */
  private take({ amount }: Line, { statement_ids }: BankMatch): void {
    let left = amount;
    for (const invoice of statement_ids.map((id) => valueAt(this.invoices, id))) {
      const share = Math.min(left, invoice.owed);
      invoice.owed -= share;
      left -= share;
    }
  }

  /** The surest choose first, and among equals the earliest. A guess takes nothing. A line's last answer counts. */
  *suggestAll<L extends Line>(lines: readonly L[]): Generator<[L, BankMatch | null]> {
    const done = new Set<L>();
    for (const level of ['sure', 'likely', 'guess'] as const)
      for (const line of lines.filter((each) => !done.has(each))) {
        const match = this.suggest(line);
        if (match && RANK[match.confidence] <= RANK[level] && match.confidence !== 'guess') {
          this.take(line, match);
          done.add(line);
        }
        yield [line, match];
      }
  }
}
