// Prices, pay, cash and statements.
import { issueStatement, partiesOf } from '../deeds/statements.ts';
import { daysAfter } from '../model/basics.ts';
import { correctCash, dayCashedUp, lastCashDay } from '../model/cash.ts';
import { addExtra, changePlan, typePay } from '../model/pay.ts';
import { typePrice } from '../model/prices.ts';
import { ANY, DELIVERED, find } from '../states.ts';
import { someCard, someHourlyPlan, somePayRates, somePlan } from '../terms.ts';

const typing = (field, amounts, note) => ({
  route: 'PUT /orders/:id',
  async play(day, dice) {
    const [order, amount] = [await find(day, ANY), dice.one(amounts)];
    await day.act({
      by: day.manager,
      says: `types ${amount} as the ${field} of ${order.name}`,
      params: order.id,
      body: { [field]: amount },
      shows: [[order, { [field]: amount }]],
      accepted: () => note(day.model, order, amount, day.now),
    });
  },
});
const typingPrice = (amounts) =>
  typing('price_for_company', amounts, (_, order, price) => typePrice(order, price));

const handingIn = (dayFor) => ({
  route: 'POST /users/:id/cash_handins',
  play(day, dice) {
    const { model } = day;
    const driver = dice.one(day.drivers.filter(({ id }) => lastCashDay(model, id))) ?? dice.one(day.drivers);
    const [amount, chosen] = [dice.of(1250, 2000, -300), dayFor(day)];
    return day.act({
      by: day.manager,
      says: `takes ${amount} from ${driver.name}${chosen ? ` for ${chosen}` : ''}`,
      params: driver.id,
      body: { cash_handin: { amount, currency: 'GBP', day: chosen } },
      accepted: () =>
        model.handIns.push({
          driverId: driver.id,
          amount,
          day: chosen ?? dayCashedUp(model, driver.id, amount) ?? day.today,
        }),
    });
  },
});

export const MONEY = {
  'type a price': typingPrice([333, 1111, 2222]),
  'waive the price': typingPrice([0]),
  'type the pay': typing('price_for_driver', [0, 222, 888], typePay),
  'add an extra': {
    route: 'POST /orders/:id/extras',
    async play(day, dice) {
      const [order, [charge, pay]] = [await find(day, ANY), dice.of([150, 0], [150, 110], [0, 110])];
      await day.act({
        by: day.manager,
        says: `adds a toll to ${order.name}: ${charge} charged, ${pay} paid`,
        params: order.id,
        body: { extra: { note: 'Toll', price_for_company: charge, price_for_driver: pay } },
        shows: [[order, {}]],
        accepted: () => addExtra(day.model, order, charge, pay, day.now),
      });
    },
  },

  'change a rate card': {
    route: 'PUT /rate_cards/:id',
    play(day, dice) {
      const [company, rate_card] = [dice.one(day.companies), someCard(dice)];
      return day.act({
        by: day.manager,
        says: `changes the card of ${company.name}: ${JSON.stringify(rate_card)}`,
        params: company.cardId,
        body: { rate_card },
        accepted: () => day.model.cards.set(company.id, rate_card),
      });
    },
  },
  'change the usual pay': {
    route: 'PUT /object_settings/:id',
    async play(day, dice) {
      for (const [code, value] of Object.entries(somePayRates(dice)))
        await day.act({
          by: day.manager,
          says: `sets ${code} to ${value}`,
          params: `city.${day.city.id}.${code}`,
          body: { object_setting: { value } },
          accepted: () => Object.assign(day.model, { payRates: { ...day.model.payRates, [code]: value } }),
        });
    },
  },
  'change a driver’s rate': {
    route: 'PUT /users/:id',
    play(day, dice) {
      const [driver, user] = dice.of(
        [dice.one(day.drivers), somePlan(dice)],
        [day.drivers[2], someHourlyPlan(dice)],
      );
      const latest = day.model.plans.get(driver.id).at(-1);
      const isSame = latest.pay_basis === user.pay_basis && latest.pay_rate === user.pay_rate;
      return day.act({
        by: day.manager,
        says: `pays ${driver.name} by ${JSON.stringify(user)} from today`,
        params: driver.id,
        body: { user },
        accepted: () =>
          isSame || changePlan(day.model, driver.id, { ...latest, ...user, starts_on: day.today }),
      });
    },
  },
  'start a pay plan': {
    route: 'POST /users/:id/pay_plans',
    play(day, dice) {
      const driver = dice.one(day.drivers);
      const starts_on = daysAfter(day.today, dice.of(-1, 0, 0, 1));
      const pay_plan = { ...somePlan(dice), starts_on, failed_attempt_percent: dice.of(100, 60) };
      return day.act({
        by: day.manager,
        says: `gives ${driver.name} the plan ${JSON.stringify(pay_plan)}`,
        params: driver.id,
        body: { pay_plan },
        accepted: () => changePlan(day.model, driver.id, pay_plan),
      });
    },
  },

  'correct the cash': {
    route: 'POST /orders/:id/cash_corrections',
    async play(day, dice) {
      const [order, amount] = [await find(day, DELIVERED), dice.of(0, 1250, 1700)];
      await day.act({
        by: day.manager,
        says: `corrects the cash of ${order.name} to ${amount}`,
        params: order.id,
        body: { cash_correction: { amount, reason: 'Mistyped' } },
        shows: [[order, {}]],
        accepted: () => correctCash(order, amount),
      });
    },
  },
  'hand cash in': handingIn(() => undefined),
  'hand cash in for the first day': handingIn(({ firstDay }) => firstDay),

  'issue a statement': {
    route: 'POST /statements',
    async play(day, dice) {
      const { focus } = day;
      const concerned = partiesOf(day).filter(({ party, party_id }) =>
        party === 'company' ? party_id === focus?.companyId : focus?.formerDriverIds.includes(party_id),
      );
      const period = dice.of(
        day.period,
        { from: day.today, to: day.today },
        { from: day.firstDay, to: day.firstDay },
      );
      for (const party of day.follows ? concerned : [dice.one(partiesOf(day))])
        await issueStatement(day, party, period);
    },
  },
};
