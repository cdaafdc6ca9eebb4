// One reading of what a shop says of an order, whether it came in a file or by a webhook.

export interface SaleLine {
  ordered: number;
  /** Still to ship, where the shop says so. It counts before the other two. */
  remaining?: number | null;
  fulfilled?: number | null;
  /** False for a gift card or a download. */
  ships?: boolean | null;
}

/** All in the shop's own words. Amounts are in minor units. */
export interface Sale<Line extends SaleLine = SaleLine> {
  /** WooCommerce's status, or Shopify's fulfilment status. */
  status?: string | null;
  financial_status?: string | null;
  /** The ids and titles of its payment methods or gateways. */
  payment_methods?: readonly (string | null | undefined)[];
  total?: number | null;
  outstanding?: number | null;
  shipping_method_id?: string | null;
  shipping_method_title?: string | null;
  /** What a date picker wrote: delivery, pickup or shipping. */
  checkout_method?: string | null;
  cancelled?: boolean;
  test?: boolean;
  lines: readonly Line[];
}

/** `unpaid` and `on_hold` may pass. `collected` is by the buyer. */
type NotToBook =
  'cancelled' | 'refunded' | 'test' | 'fulfilled' | 'collected' | 'unpaid' | 'on_hold' | 'nothing_to_ship';

export type SaleReading<Line extends SaleLine = SaleLine> =
  | { skip: NotToBook }
  | {
      skip: null;
      /** Those still to deliver, each with how many. */
      lines: (Line & { quantity: number })[];
      /** 0 if nothing is due. Null if it is paid on delivery, and the sale does not say how much. */
      cash_due: number | null;
    };

const wordsOf = (text: string | null | undefined): string =>
  (text ?? '')
    .slice(0, 255)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .replace(/^wc /, '')
    .trim();

const anyOf = (list: string): string => list.split(/,\s*/).join('|');
const whole = (list: string): RegExp => new RegExp(`^(?:${anyOf(list)})$`);
const within = (list: string): RegExp => new RegExp(`\\b(?:${anyOf(list)})\\b`);

// Exports write a status as the shop's own language shows it.
const STATUSES: [NotToBook, RegExp][] = [
  [
    'cancelled',
    whole(`cancell?ed, failed, trash, void, voided, expired, restocked, storniert, abgebrochen, fehlgeschlagen,
      cancelad[oa], anulad[oa], fallid[oa], annulee?, echouee?, annullat[oa], cancellat[oa], fallit[oa], malsucedido,
      falhada, geannuleerd, mislukt`),
  ],
  [
    'refunded',
    whole('refunded, (?:ruck|zuruck)?erstattet, reembolsad[oa], remboursee?, rimborsat[oa], terugbetaald'),
  ],
  [
    'fulfilled',
    whole(`fulfilled, completed?, delivered, shipped, done, abgeschlossen, fertiggestellt, geliefert, zugestellt,
      erledigt, completad[oa], entregad[oa], terminee?, livree?, completat[oa], consegnat[oa], concluid[oa], entregue,
      afgerond, voltooid, bezorgd, geleverd`),
  ],
  [
    'on_hold',
    whole(`on hold, (?:checkout |auto )?draft, in wartestellung, wartend, en espera, en attente, in sospeso,
      aguardando, in de wacht`),
  ],
  [
    'unpaid',
    whole(`pending, pending payment, awaiting payment, zahlung ausstehend, pendiente de pago,
      (?:en )?attente (?:de )?paiement, in attesa di pagamento, pagamento pendente, wachtend op betaling,
      in afwachting van betaling`),
  ],
];

const PAID = whole('paid, authori[sz]ed, bezahlt, pagad[oa], payee?, pagat[oa], pag[oa], betaald');
const OWING = whole('pending, unpaid, due, partially paid');
const ON_DELIVERY =
  within(`cod, c o d, (?<!no cash )(?:on|upon|at) delivery, (?<!no )cash(?! app| deposit), nachnahme, bar, barzahlung,
  bei (?:lieferung|erhalt), contra ?r?reembolso, contra ?entrega, efectivo, a la entrega, a la livraison,
  contre remboursement, especes, contrassegno, alla consegna, contanti, na entrega, dinheiro, a cobranca, rembours,
  contant, bij (?:af)?levering, bij (?:ontvangst|bezorging)`);
const BY_BUYER =
  within(`pick ?up, click (?:and |n )?collect, collect, collection, (?:selbst)?abholung, selbstabholer,
  abholen, recogida, recoger, retiro, retrait, a emporter, cueillette, ramassage, ritiro, retirada, retirar,
  levantamento, afhalen, ophalen`);
/** "Pickup and delivery" is a service of the shop's, and a pickup point is delivered to. */
const BY_CARRIER = within(
  'deliver[a-z]*, courier, kurier, corriere, coursier, lieferung, entrega, livraison, consegna, bezorg[a-z]*, point, punto, ponto',
);

/** Posts and parcel networks, in the countries of our languages. */
const OTHER_CARRIER =
  within(`royal mail, parcelforce, evri, hermes, yodel, an post, dhl, dpd, gls, ups, usps, fedex, tnt, inpost,
  canada post, australia post, deutsche post, colissimo, chronopost, la poste, mondial relay, correos, seur, mrw,
  poste italiane, brt, bartolini, sda, correios, sedex, ctt, postnl, bpost`);

export const namesOtherCarrier = (method: string | null | undefined): boolean =>
  OTHER_CARRIER.test(wordsOf(method));

const statusOf = (text: string | null | undefined): NotToBook | undefined =>
  STATUSES.find(([, pattern]) => pattern.test(wordsOf(text)))?.[0];

/** Whether a payment method's id or title means that the driver is paid. */
export const isPaidOnDelivery = (method: string | null | undefined): boolean =>
  ON_DELIVERY.test(wordsOf(method));

const isCollected = (sale: Sale): boolean =>
  [sale.shipping_method_id, sale.shipping_method_title, sale.checkout_method]
    .map(wordsOf)
    .some((words) => BY_BUYER.test(words) && !BY_CARRIER.test(words));

const toShip = ({ ordered, remaining, fulfilled, ships }: SaleLine): number =>
  ships === false ? 0 : (remaining ?? ordered - (fulfilled ?? 0));

function whyNot(sale: Sale, isCash: boolean): NotToBook | undefined {
  if (sale.cancelled) return 'cancelled';
  if (sale.test) return 'test';
  const [status, money] = [statusOf(sale.status), statusOf(sale.financial_status)];
  if (money === 'cancelled' || money === 'refunded') return money;
  if (status && status !== 'unpaid' && status !== 'on_hold') return status;
  if (isCollected(sale)) return 'collected';
  if (status === 'on_hold') return status;
  const financial = wordsOf(sale.financial_status);
  const isOwing = OWING.test(financial) || (status === 'unpaid' && !PAID.test(financial));
  return isOwing && !isCash ? 'unpaid' : undefined;
}

function cashOf({ financial_status, outstanding, total }: Sale): number | null {
  if (PAID.test(wordsOf(financial_status))) return 0;
  // After a part payment or a part refund, the total is no longer what is due.
  const due = outstanding ?? (wordsOf(financial_status).startsWith('partially') ? null : total) ?? null;
  return due === null ? null : Math.max(0, due);
}

/** Why a sale is not to be booked, or else what is still to deliver and the cash that is due. */
export function readSale<Line extends SaleLine>(sale: Sale<Line>): SaleReading<Line> {
  const isCash = sale.payment_methods?.some(isPaidOnDelivery) ?? false;
  const skip = whyNot(sale, isCash);
  if (skip) return { skip };
  const lines = sale.lines
    .map((line) => ({ ...line, quantity: toShip(line) }))
    .filter(({ quantity }) => quantity > 0);
  if (sale.lines.length > 0 && lines.length === 0) return { skip: 'nothing_to_ship' };
  return { skip: null, lines, cash_due: isCash ? cashOf(sale) : 0 };
}
