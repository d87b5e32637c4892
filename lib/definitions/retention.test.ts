import { expect, test } from 'vitest';
import { retentionLoss } from './retention';

test.each(['topic', 'dataset'])('saving a %s warns whenever it would delete more than before', (kind) => {
  const kept = (retention, name = 'sales') => ({ kind, name, retention });
  for (const before of [undefined, kept(undefined), kept('24mo'), kept('24m', 'other')])
    expect(retentionLoss(kept('24m'), before)).toContain('“sales” will keep only 24m.');
  for (const retention of ['30d', '1mo', '90d', undefined])
    expect(retentionLoss(kept(retention), kept('30d'))).toBeUndefined();
});
