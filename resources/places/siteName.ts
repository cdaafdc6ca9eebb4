/** With its company's name, unless it has none or says it already. */
export const siteName = ({ name, company_name }: { name: string; company_name?: string | null }): string =>
  !company_name || name.includes(company_name) ? name : `${name} · ${company_name}`;
