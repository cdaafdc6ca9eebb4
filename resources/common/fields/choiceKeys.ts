/** Where the text of a field's choice may be, the most particular first. */
export function choiceKeys(resource: string, value: string): string[] {
  const elsewhere: Record<string, string[] | undefined> = {
    orders: [`status.${value}`, `orders.policies.${value}`, `risks.${value}`, `orders.geo.${value}`],
    companies: [`status.${value}`, `webhooks.events.${value}`],
  };
  return [`resources.${resource}.choices.${value}`, ...(elsewhere[resource] ?? []), `choices.${value}`];
}
