// The rates and plans that a firm may have. No two amounts are alike, so that a wrong sum shows what is in it.
export const someCard = (dice) => ({
  delivery_fee: dice.of(500, 650),
  extra_drop_fee: dice.of(200, 170),
  cost_per_mile: dice.of(0, 120),
  minimum_price: dice.of(0, 1000, 1500),
  zones: dice.of([], [{ name: 'Over the river', postcodes: 'NP19', amount: 90 }]),
  weight_bands: dice.of([], [{ over: 15_000, amount: 140 }], [{ over: 15_000, amount: 140 }]),
  surcharges: dice.of([], [{ from: '11:00', until: '23:00', percent: 10, amount: 60 }]),
  free_waiting_minutes: 5,
  waiting_per_minute: dice.of(0, 7, 7),
  late_cancel_minutes: dice.of(0, 30),
  late_cancel_fee: dice.of(0, 700, 700, 700),
  second_attempt_fee: dice.of(0, 250, 250),
  failed_attempt_percent: dice.of(100, 100, 50),
});

/** What a company with a fee and no rate card pays. */
export const flatCard = (delivery_fee) => ({
  delivery_fee,
  extra_drop_fee: delivery_fee,
  cost_per_mile: 0,
  minimum_price: 0,
  zones: [],
  weight_bands: [],
  surcharges: [],
  free_waiting_minutes: 0,
  waiting_per_minute: 0,
  late_cancel_minutes: 0,
  late_cancel_fee: 0,
  second_attempt_fee: 0,
  failed_attempt_percent: 100,
});

export const somePayRates = (dice) => ({
  drop_fixed_cost: dice.of(300, 340),
  drop_max_distance: 1000,
  drop_distance_cost: dice.of(0, 45),
  handover_pay: dice.of(null, 130),
});

export const NO_PLAN = { pay_basis: null, pay_rate: null };
export const someHourlyPlan = (dice) => ({ pay_basis: 'hour', pay_rate: dice.of(1200, 1320, 1500) });
export const somePiecePlan = (dice) =>
  dice.of(
    { pay_basis: 'drop', pay_rate: 410 },
    { pay_basis: 'drop', pay_rate: 280 },
    { pay_basis: 'distance', pay_rate: 190 },
  );
export const somePlan = (dice) =>
  dice.of(NO_PLAN, someHourlyPlan(dice), somePiecePlan(dice), somePiecePlan(dice));
