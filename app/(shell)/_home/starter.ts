export const STARTER_NAME = 'my-sales';

export const STARTER_DEFINITIONS = `kind: app
name: ${STARTER_NAME}
ingress:
  topic: ${STARTER_NAME}
  egresses:
    - dataset: ${STARTER_NAME}
---
kind: dashboard
name: ${STARTER_NAME}
title: My sales
dataset: ${STARTER_NAME}
range: 1h
tiles:
  - { type: kpi, title: Revenue, measure: SUM(amount), width: 6 }
  - { type: kpi, title: Sales, measure: COUNT(*), width: 6 }
  - { type: timeseries, title: Over time, measure: SUM(amount), style: bars }
  - { type: breakdown, title: By product, measure: SUM(amount), by: product }
  - { type: table, title: Latest events }`;

export function starterCommand(url: string, token: string): string {
  return [
    `curl ${url}/api/v1/topics/${STARTER_NAME}/events`,
    `-H 'Authorization: Bearer ${token}'`,
    `-H 'Content-Type: application/json'`,
    `-d '{"product": "Coffee", "amount": 4.5}'`,
  ].join(' \\\n  ');
}
