import type { Page } from '@playwright/test';

export const SHOP = `
kind: app
name: shop
ingress:
  topic: sales
  time: at
  egresses:
    - dataset: sales
---
kind: dashboard
name: shop
title: Shop
dataset: sales
tiles:
  - { type: kpi, title: Revenue, measure: SUM(amount), format: { currency: EUR } }
  - { type: timeseries, title: Over time, measure: SUM(amount), split: product }
  - { type: breakdown, title: Products, measure: SUM(amount), by: product }
  - type: table
    title: Latest
    columns:
      - { field: product, link: { dataset: sales, field: product } }
      - { field: amount }
`;

export function sale(amount: number | string, { product = 'Tea', hoursAgo = 0 } = {}) {
  return { product, amount, at: new Date(Date.now() - hoursAgo * 3_600_000).toISOString() };
}

export const tile = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const figure = (page: Page, name: string) => tile(page, name).locator('data');
export const freshness = (page: Page) => page.getByRole('status', { name: 'Freshness' });
