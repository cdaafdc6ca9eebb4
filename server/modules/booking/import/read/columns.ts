import type { Cells, ImportChoices } from '../../../../../domain/booking/import.ts';
import type { ImportField } from '../../../../../domain/booking/importFile.ts';
import { IMPORT_FIELDS } from '../../../../../domain/booking/importFile.ts';
import { plain } from '../../../platform/tables/header.ts';

/** Each field's headings besides its own name, best first. A shop's "billing" columns come last. */
const HEADINGS: Record<ImportField, string> = {
  external_id: `order number, order no, order ref, order reference, order id, order, ref, ref no, id, bestellnummer,
    numero de commande, pedido, ordine`,
  reference: 'your reference, customer reference, po number, referenz, referencia, riferimento',
  name: `shipping name, recipient name, recipient, address contact name, dropoff address name, customer name, full name,
    contact name, customer, contact, address name, billing name, nom, nombre, nome, kunde, cliente`,
  first_name:
    'shipping first name, first name shipping, forename, given name, vorname, prenom, billing first name, first name billing',
  last_name: `shipping last name, last name shipping, surname, family name, nachname, apellido, cognome, sobrenome,
    billing last name, last name billing`,
  phone: `shipping phone, phone shipping, recipient phone, recipient phone number, dropoff address telephone, address telephone,
    phone number, phone no, mobile, mobile number, mobile phone, tel, tel no, telephone, telephone number, contact number,
    contact phone, customer phone, cell, telefon, telefono, telefone, billing phone, phone billing`,
  email:
    'email address, recipient email, recipient email address, customer email, mail, correo, billing email, email billing',
  house_number: 'house no, house, street number, hausnummer',
  address_line_1: `shipping address 1, address 1 shipping, address 1 2 shipping, dropoff address, address 1, address, delivery address,
    shipping address, street address, full address, address line, street, shipping street, addr, adresse, strasse, straße,
    direccion, indirizzo, endereco`,
  address_line_2: 'shipping address 2, address 2 shipping, address 2, flat, apartment, unit',
  postal_code: `shipping zip, shipping postcode, postcode shipping, postcode, delivery postcode, zip, zip code, zip postal code, plz,
    postleitzahl, code postal, codigo postal, cap, cep`,
  country: 'shipping country, country code shipping, country code',
  lat: 'latitude, location lat',
  lng: 'longitude, lon, long, location lng',
  location: 'lat long, lat lng, lat lon, coordinates',
  day: 'delivery date, delivery day, deliver on, date, datum, fecha, data',
  window_start_at: `window start, complete after, earliest time, earliest, from, time from, deliver from, delivery from, after, start,
    start time, von`,
  window_end_at: `window end, complete before, latest time, latest, to, time to, until, deliver to time, delivery until, before, end,
    end time, bis`,
  window:
    'dropoff timeslot, timeslot, slot, delivery slot, delivery window, time window, delivery time, time',
  job_at: 'job time',
  deadline_at: 'deadline, deliver by',
  service_minutes: 'time at stop, time at stop minutes, service time',
  weight: 'weight kg, kg, total weight, gewicht, gewicht kg, poids, poids kg, peso, peso kg',
  weight_g: 'weight grams, grams',
  weight_lb: 'weight lbs, lbs',
  cash_due: 'cash, cod, cod amount, cash on delivery, cash to collect, amount due, nachnahme',
  parcels: 'dropoff packages, packages, package count, parcel count, boxes, pieces, quantity, qty',
  barcodes: 'parcel barcode, barcode, tracking number, tracking no, consignment number',
  note: `notes, customer note, recipient notes, task details, dropoff comments, dropoff address description, address description,
    comments, comment, instructions, delivery instructions, delivery notes, note attributes, bemerkung, notas`,
  item_name: 'lineitem name, product name, product, products, item',
  item_quantity: 'lineitem quantity',
  item_price: 'lineitem price, item cost',
  assign_policy: 'assignment',
  pickup_address: 'collection address',
  pickup_name: 'pickup address name',
  pickup_phone: 'pickup address telephone',
  pickup_note: 'pickup comments, pickup address description',
  pickup_window:
    'pickup timeslot, pickup slot, pickup time window, collection window, collection slot, abholfenster',
  pickup_window_start_at: 'pickup window start, pickup after, earliest pickup, collect after, abholung ab',
  pickup_window_end_at:
    'pickup window end, pickup until, pickup before, pickup by, latest pickup, collect until, collect by, abholung bis',
  ready_at: 'ready time, ready from, bereit um',
  // "Volume" alone could be either, a thousand times apart.
  volume_l:
    'volume litres, volume liters, litres, liters, volumen l, volumen liter, volume litri, volume litros',
  volume_m3: 'm3, cbm, volume cbm, cubic metres, cubic meters, volumen m3',
  status: 'fulfillment status, order status',
  cancelled_at: 'canceled at',
  task_type: 'pickup, type',
};

const KNOWN = new Map(
  IMPORT_FIELDS.flatMap((field) =>
    [field, ...HEADINGS[field].split(',')].map((heading, rank) => [plain(heading), { field, rank }] as const),
  ),
);

export const isKnownHeading = (heading: string): boolean => KNOWN.has(plain(heading));

/** WooCommerce packs a whole item into each of `line_item_1`, `line_item_2` and so on. */
const isPackedItem = (key: string): boolean => /^lineitem\d+$/.test(key);

/** Some headings mean another thing beside certain others. */
function guess(key: string, keys: ReadonlySet<string>): { field: ImportField; rank: number } | undefined {
  const isShopify = keys.has('lineitemname') || keys.has('shippingname');
  if (isShopify && key === 'name') return { field: 'external_id', rank: -1 };
  if (isShopify && key === 'location') return undefined;
  if (isShopify && key === 'phone') return { field: 'phone', rank: 1.5 };
  if (isPackedItem(key)) return { field: 'item_name', rank: 0 };
  const known = KNOWN.get(key);
  const fields = [...keys].map((each) => KNOWN.get(each)?.field);
  if (['quantity', 'qty'].includes(key) && fields.includes('item_name'))
    return { field: 'item_quantity', rank: 9 };
  // A product's barcode is the same in every order that has it, so it cannot name a parcel.
  if (key === 'barcode' && fields.includes('item_name')) return undefined;
  if (key === 'reference' && !isShopify && !fields.includes('external_id'))
    return { field: 'external_id', rank: 0 };
  return known;
}

/** The indexes of each field's columns, best first. */
export type Layout = Map<ImportField, number[]>;

/** These take every column that fits: the first that is filled in, or for notes and items all of them. */
const FROM_MANY: readonly ImportField[] = [
  'phone',
  'email',
  'name',
  'first_name',
  'last_name',
  'note',
  'item_name',
];

export function layoutOf(headings: readonly string[], mapping: ImportChoices['mapping'] = {}): Layout {
  const keys = new Set(headings.map(plain));
  const chosen = new Map(Object.entries(mapping).map(([heading, field]) => [plain(heading), field]));
  const columns = headings.map(plain).flatMap((key, index) => {
    const choice = chosen.get(key);
    const found = choice === undefined ? guess(key, keys) : choice && { field: choice, rank: -2 };
    return found ? [{ ...found, index }] : [];
  });
  const layout: Layout = new Map();
  for (const { field, index } of columns.sort((a, b) => a.rank - b.rank)) {
    if (!layout.has(field)) layout.set(field, [index]);
    else if (FROM_MANY.includes(field)) layout.get(field)?.push(index);
  }
  return layout;
}

/** Spreadsheets keep digits as text with a leading apostrophe, or as `="0071"`. */
const unguarded = (text: string): string => text.replace(/^'(?=[\d=+@-])/, '').replace(/^="(.*)"$/, '$1');

export function cellsOf(values: readonly string[], layout: Layout): Cells {
  const cells: Cells = {};
  for (const [field, indexes] of layout) {
    const texts = indexes.map((index) => unguarded(values[index] ?? '')).filter(Boolean);
    if (texts.length > 0)
      cells[field] = field === 'note' || field === 'item_name' ? texts.join('\n') : texts[0];
  }
  return cells;
}
