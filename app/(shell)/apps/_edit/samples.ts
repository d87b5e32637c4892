import { type SampleField, sampleFieldsOf } from '@/lib/apps/sample-fields';
import type { Sample } from '@/lib/calls/preview';
import { unwrapDebezium } from '@/lib/connectors/debezium';
import { limits } from '@/lib/limits';
import { type Fields, isFields, type Value } from '@/lib/records/value';

/** Objects one after another or in a list, however they are spread over lines. Each keeps its very text, and so its digits. */
export function pastedSamples(text: string): Sample[] {
  const values: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\\n]|\\.)*"|[{}]/g)) {
    if (token === '{' && depth++ === 0) start = index;
    else if (token === '}' && depth > 0 && --depth === 0) values.push(text.slice(start, index + 1));
  }
  // What is no object is passed on, for the engine to say what is wrong with it.
  if (depth > 0) values.push(text.slice(start));
  if (values.length === 0 && text.trim()) values.push(text);
  return values.map((value) => ({ value }));
}

/** As many as a preview takes. */
export function withinLimits(samples: Sample[]): Sample[] {
  let bytes = 0;
  return samples
    .filter((sample) => {
      const size = new Blob([JSON.stringify(sample)]).size;
      return bytes + size <= limits.previewEventsBytesMax && (bytes += size);
    })
    .slice(0, limits.previewEventsMax);
}

export function arrivingFields(samples: Sample[], unwraps: boolean): SampleField[] {
  const events = samples.flatMap(({ value }): Fields[] => {
    try {
      const event = JSON.parse(value ?? '') as Value;
      return isFields(event) ? [unwraps ? (unwrapDebezium(event) ?? {}) : event] : [];
    } catch {
      return [];
    }
  });
  return sampleFieldsOf(events);
}
