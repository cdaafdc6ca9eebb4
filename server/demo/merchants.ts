export interface Merchant {
  name: string;
  /** Marks the company as one that the demo books orders for, and starts their external ids. */
  key: string;
  sector: keyof typeof SECTORS;
  /** The kinds of shop that its sites are, best first. */
  kinds: string[];
  delivery_fee: number;
  billed: 'weekly' | 'monthly';
  /** Days from an invoice to its payment. */
  paysAfter: number;
  goods: [name: string, price: number, grams: number][];
}

export const SECTORS = {
  Retail: 'generic',
  Groceries: 'food',
  Takeaway: 'food-informal',
  Pharmacy: 'pharmacy-informal',
} as const;

/** It has the online shop. */
export const FLORIST: Merchant = {
  name: 'Petal & Post',
  key: 'PET',
  sector: 'Retail',
  kinds: ['florist'],
  delivery_fee: 550,
  billed: 'monthly',
  paysAfter: 35,
  goods: [
    ['Seasonal bouquet', 3200, 900],
    ['Potted orchid', 2400, 1300],
    ['Greeting card', 325, 30],
  ],
};

export const MERCHANTS: Merchant[] = [
  {
    name: 'Saffron Kitchen',
    key: 'SAF',
    sector: 'Takeaway',
    kinds: ['restaurant', 'fast_food'],
    delivery_fee: 350,
    billed: 'weekly',
    paysAfter: 21,
    goods: [
      ['Chicken biryani', 1095, 550],
      ['Paneer tikka', 895, 400],
      ['Garlic naan', 295, 150],
      ['Mango lassi', 350, 330],
    ],
  },
  {
    name: 'Crust & Crumb',
    key: 'CRU',
    sector: 'Groceries',
    kinds: ['bakery', 'cafe'],
    delivery_fee: 300,
    billed: 'monthly',
    paysAfter: 0,
    goods: [
      ['Sourdough loaf', 450, 800],
      ['Six croissants', 900, 420],
      ['Carrot cake', 1800, 1200],
    ],
  },
  {
    name: 'Greenbasket Grocers',
    key: 'GRE',
    sector: 'Groceries',
    kinds: ['supermarket', 'convenience', 'greengrocer'],
    delivery_fee: 450,
    billed: 'monthly',
    paysAfter: 12,
    goods: [
      ['Vegetable box', 1600, 4500],
      ['Whole milk', 165, 2300],
      ['A dozen eggs', 340, 750],
      ['Ground coffee', 575, 250],
    ],
  },
  {
    name: 'Wellspring Pharmacy',
    key: 'WEL',
    sector: 'Pharmacy',
    kinds: ['pharmacy'],
    delivery_fee: 400,
    billed: 'monthly',
    paysAfter: 1,
    goods: [
      ['Prescription bag', 990, 200],
      ['First-aid kit', 1250, 450],
      ['Vitamin D', 499, 90],
    ],
  },
  FLORIST,
];

/** It has the warehouse, whose pre-orders wait to be planned into routes. */
export const WHOLESALER: Merchant = {
  name: 'Hearth Homeware',
  key: 'HEA',
  sector: 'Retail',
  kinds: [],
  delivery_fee: 600,
  billed: 'weekly',
  paysAfter: 5,
  goods: [
    ['Table lamp', 4500, 2100],
    ['Cast-iron pan', 3900, 3200],
    ['Wool throw', 5500, 1400],
  ],
};
