import type { Api } from '@/e2e/support/api';

export const INVOICING = `
kind: app
name: invoicing
ingress:
  topic: lines
  time: at
  egresses:
    - dataset: lines
contexts:
  - name: invoice
    key: { invoice: InvoiceNo }
    operations:
      - name: totals
        fields: { total: SUM(Quantity * UnitPrice), lines: COUNT(*) }
        egresses:
          - dataset: invoices
`;

export const SALES = `
# Read at the Monday meeting.
kind: dashboard
name: sales
title: Sales
dataset: lines
tiles:
  # Before VAT.
  - { type: kpi, title: Revenue, measure: SUM(Quantity * UnitPrice) }
  - { type: kpi, title: Invoices, dataset: invoices, measure: COUNT(*) }
  - { type: breakdown, title: Countries, measure: SUM(Quantity), by: Country, width: 6 }
  - { type: breakdown, title: Products, measure: SUM(Quantity), by: [Description, Country], rows: 2 }
  - { type: timeseries, title: Over time, measure: SUM(Quantity) }
`;

const FORMULA = '=HYPERLINK("x")';

/** 27 items for 121: France has 15 for 65, Spain 10 for 50 and Côte d'Ivoire 2 for 6. */
const LINES = [
  [700101, '2024-03-04 09:00:00', 'France', 41001, 'Kettle', 2, 20],
  [700101, '2024-03-04 09:05:00', 'France', 41001, 'Mug', 4, 2],
  [700101, '2024-03-04 11:05:00', 'France', 41001, 'Spoon', 1, 1],
  [700102, '2024-03-05 10:00:00', 'Spain', 41002, 'Mug', 6, 2],
  [700102, '2024-03-05 10:00:00', 'Spain', 41002, 'Kettle', 1, 20],
  [700103, '2024-03-07 15:30:00', 'France', 41001, 'Mug', 8, 2],
  [700104, '2024-03-08 12:00:00', 'Spain', 41003, 'Kettle', 3, 6],
  [700105, '2024-03-08 23:30:00', "Côte d'Ivoire", 41004, FORMULA, 2, 3],
].map(([InvoiceNo, at, Country, CustomerID, Description, Quantity, UnitPrice]) => ({
  InvoiceNo,
  at,
  Country,
  CustomerID,
  Description,
  Quantity,
  UnitPrice,
}));

export async function loadInvoices(api: Api): Promise<void> {
  await api.apply(`${INVOICING}---${SALES}`);
  await api.send('lines', LINES);
  await api.caughtUp('invoicing');
}

export async function sourceOf(api: Api, dashboard: string): Promise<string> {
  return (await api.fetch('GET', `/definitions/dashboard/${dashboard}`)).text();
}
