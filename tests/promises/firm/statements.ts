const dayAfter = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

export async function issueStatements({ admin, city, company }, driver) {
  const today = new Date().toLocaleDateString('sv', { timeZone: city.time_zone });
  const issue = (party, { id }, more) =>
    admin.post('/statements', { statement: { party, party_id: id, from: dayAfter(-2), to: today, ...more } });
  return [await issue('company', company, { tax_percent: 20 }), await issue('driver', driver)];
}
